export interface TransportRequest {
  method: string;
  url: string;
  headers: Record<string, string>;
  body?: string;
  signal: AbortSignal;
  onUpload?: (sentBytes: number, totalBytes: number) => void;
}

export interface TransportResponse {
  status: number;
  body: AsyncIterable<Uint8Array>;
}

/** Makes one HTTP request and follows no redirect. Rejects when no answer arrives. */
export type Transport = (request: TransportRequest) => Promise<TransportResponse>;

export const fetchTransport: Transport = async ({ url, method, headers, body, signal }) => {
  const response = await fetch(url, { method, headers, body, signal, redirect: "manual" });
  return { status: response.status, body: chunksOf(response) };
};

// Safari cannot iterate over a response body.
async function* chunksOf(response: Response): AsyncGenerator<Uint8Array> {
  const reader = response.body?.getReader();
  if (!reader) return;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) yield chunk.value;
}
