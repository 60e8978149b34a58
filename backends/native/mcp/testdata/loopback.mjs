// Preloaded into a server that would listen on every interface: it gets a free port on loopback, and prints the address.
import { Server } from "node:net";

const { listen } = Server.prototype;
Server.prototype.listen = function () {
  return listen.call(this, 0, "127.0.0.1", () => console.log(`listening http://127.0.0.1:${this.address().port}`));
};
