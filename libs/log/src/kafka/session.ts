import { connect, isIP, type Socket } from 'node:net';
import { connect as connectTls } from 'node:tls';
import { Broker, ConnectionPool, silence, type Connection } from './internals.js';
import type { KafkaSettings } from './settings.js';
import { Reader } from './wire/bytes.js';
import { CLIENT_ID, CORRELATION_ID_AT, type Answers, type Exchange } from './wire/exchange.js';

/** The life of one socket, which kafkajs opens, signs in on and reads. */
export class Session {
  readonly broker: Broker;
  readonly connection: Connection;
  readonly ready: Promise<void>;
  alive = true;
  #socket: Socket | undefined;
  readonly #signsIn: boolean;

  constructor(address: string, { tls, sasl }: KafkaSettings) {
    this.#signsIn = sasl !== undefined;
    const colon = address.lastIndexOf(':');
    const connectionPool = new ConnectionPool({
      host: address.slice(0, colon).replace(/^\[(.*)\]$/, '$1'),
      port: Number(address.slice(colon + 1)),
      clientId: CLIENT_ID,
      logger: silence,
      sasl,
      socketFactory: ({ host, port, onConnect }) => this.#dial(host, port, tls, onConnect),
      // cutIfSilent does the work of both, without a timer that ticks ten times a second.
      connectionTimeout: 60_000,
      enforceRequestTimeout: false,
    });
    this.connection = connectionPool.pool[0];
    stopIdleTimer(this.connection);
    this.broker = new Broker({ connectionPool, logger: silence });
    this.ready = this.broker.connect().catch((error: unknown) => {
      this.cut('could not connect');
      throw error;
    });
  }

  /** Joins the connection's queue directly, since `send` would copy the frame twice, into zeroed buffers. */
  async exchange<Answer>({ frame, decode }: Exchange<Answer>): Promise<Answers<Answer>> {
    const { connection } = this;
    if (this.#signsIn) await connection.authenticate();
    connection.failIfNotConnected();
    const correlationId = connection.nextCorrelationId();
    frame.writeInt32BE(correlationId, CORRELATION_ID_AT);
    const { payload } = await new Promise<{ payload: Buffer }>((resolve, reject) => {
      const sendRequest = (): void => void this.#socket?.write(frame);
      connection.requestQueue.push({ entry: { correlationId, resolve, reject }, expectResponse: true, sendRequest });
    });
    const answers = decode(new Reader(payload));
    connection.requestQueue.maybeThrottle(answers.throttleMs);
    return answers;
  }

  /** kafkajs rejects whatever waits on a socket that fails. */
  cut(reason: string): void {
    this.alive = false;
    this.#socket?.destroy(new Error(reason));
  }

  cutIfSilent(limitMs: number): () => void {
    let heard = this.#socket?.bytesRead ?? 0;
    let watching = true;
    const check = (): void => {
      if (!watching) return;
      const bytesRead = this.#socket?.bytesRead ?? 0;
      if (bytesRead === heard) return this.cut(`no answer in ${limitMs / 1000} s`);
      heard = bytesRead;
      timer.refresh();
    };
    // If it was this process that stalled, the answer is waiting in the socket: let it be read first.
    const timer = setTimeout(() => setImmediate(check), limitMs);
    return () => {
      watching = false;
      clearTimeout(timer);
    };
  }

  #dial(host: string, port: number, tls: KafkaSettings['tls'], onConnect: () => void): Socket {
    if (!this.alive) throw new Error('the connection was cut');
    const socket = tls
      ? connectTls({ host, port, servername: isIP(host) ? undefined : host, ...tls }, onConnect)
      : connect({ host, port }, onConnect);
    const ended = (): void => void (this.alive = false);
    this.#socket = socket.once('end', ended).once('error', ended);
    // kafkajs leaves Nagle's algorithm on, which holds a small request back.
    return socket.setNoDelay(true).setKeepAlive(true, 60_000);
  }
}

/** After its first answer, kafkajs looks at its empty queue every millisecond, for ever. */
function stopIdleTimer({ requestQueue }: Connection): void {
  const schedule = requestQueue.scheduleCheckPendingRequests.bind(requestQueue);
  requestQueue.scheduleCheckPendingRequests = (): void => {
    if (requestQueue.pending.length > 0) schedule();
  };
}
