// Loaded into the server under test. Resident memory moves by more than a connection costs, so the heap is asked.
process.on("SIGUSR2", () => {
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  console.log(heapUsed + external);
});
