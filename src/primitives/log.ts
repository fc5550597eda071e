type Write = (fields: object, message: string) => void;

/** Where the gateway reports to its operator. A pino logger fits. No key and no wiki text is ever passed to it. */
export interface Log {
  debug: Write;
  info: Write;
  warn: Write;
  error: Write;
}
