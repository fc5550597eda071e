export async function doctor(_: unknown): Promise<void> {}
