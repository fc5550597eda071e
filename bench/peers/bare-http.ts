// Reads each request and answers with the bytes in REPLY: the most that any server on node:http could do.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

const reply = Buffer.from(process.env.REPLY ?? "");
const headers = { "content-type": "application/json; charset=utf-8", "content-length": reply.length };

const server = createServer((request, response) => {
  request.resume().on("end", () => response.writeHead(200, headers).end(reply));
});
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}/graphql`));
