import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

const HOST = '127.0.0.1';

/** As Kafka's protocol spells a broker's address. */
function spelled(port: number): Buffer {
  const bytes = Buffer.concat([Buffer.from(HOST), Buffer.alloc(4)]);
  bytes.writeInt32BE(port, HOST.length);
  return bytes;
}

/** Stands before one broker on loopback. It puts its own address in the broker's answers, or clients would go round it. */
export class KafkaProxy implements Disposable {
  readonly #sockets = new Set<Socket>();
  readonly #server = createServer((client) => this.#serve(client));
  #cut = false;

  private constructor(private readonly brokerPort: number) {}

  static async before(broker: string): Promise<KafkaProxy> {
    const proxy = new KafkaProxy(Number(broker.split(':')[1]));
    await once(proxy.#server.listen(0, HOST), 'listening');
    return proxy;
  }

  get address(): string {
    return `${HOST}:${this.#port}`;
  }

  /** A black hole: connections stay open, and nothing passes. */
  cut(): void {
    this.#cut = true;
  }

  mend(): void {
    this.#cut = false;
    for (const socket of this.#sockets) socket.destroy();
  }

  get #port(): number {
    return (this.#server.address() as AddressInfo).port;
  }

  #serve(client: Socket): void {
    const broker = connect(this.brokerPort, HOST);
    for (const socket of [client, broker]) {
      this.#sockets.add(socket.setNoDelay());
      socket.on('error', () => {});
      socket.on('close', () => {
        this.#sockets.delete(socket);
        client.destroy();
        broker.destroy();
      });
    }
    const [theirs, ours] = [spelled(this.brokerPort), spelled(this.#port)];
    let unsent = Buffer.alloc(0);
    client.on('data', (bytes) => this.#cut || broker.write(bytes));
    broker.on('data', (bytes) => {
      unsent = Buffer.concat([unsent, bytes]);
      while (unsent.length >= 4 && unsent.length >= 4 + unsent.readInt32BE(0)) {
        const answer = unsent.subarray(0, 4 + unsent.readInt32BE(0));
        unsent = unsent.subarray(answer.length);
        for (let at = answer.indexOf(theirs); at >= 0; at = answer.indexOf(theirs, at + 1)) ours.copy(answer, at);
        if (!this.#cut) client.write(answer);
      }
    });
  }

  [Symbol.dispose](): void {
    this.#server.close();
    this.mend();
  }
}
