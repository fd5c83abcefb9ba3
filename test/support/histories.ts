/** For `JSON.stringify`: leaves out of a workflow's history what names the machine that recorded it. */
export const withoutMachine = (key: string, value) =>
  /identity|stackTrace|workerInstanceKey/i.test(key) || (key === "name" && /@/.test(value)) ? undefined : value;
