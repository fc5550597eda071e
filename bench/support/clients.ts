export const CLIENTS = 8;

/** Has each of `clients` take one turn after another, until `seconds` have passed. */
export async function repeatFor(seconds: number, clients: number, turn: () => Promise<void>): Promise<void> {
  const end = performance.now() + seconds * 1000;
  const running = Array.from({ length: clients }, async () => {
    while (performance.now() < end) await turn();
  });
  await Promise.all(running);
}
