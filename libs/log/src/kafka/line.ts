import { connect, isIP, type Socket } from 'node:net';
import { connect as connectTls } from 'node:tls';
import { Broker, ConnectionPool, errorType, silence, type Connection, type Exchange } from './internals.js';
import type { KafkaSettings } from './settings.js';

/** How long a broker may be silent, beyond any wait that the request asks of it. */
export const SILENCE_LIMIT_MS = 3_000;

/**
 * One kafkajs connection to one broker, opened when it is needed. kafkajs would stay with a broker that hangs, and
 * wait for it even to disconnect. A line cuts the socket instead, and the next call starts with a new client.
 */
export class Line {
  #session: Session | undefined;
  #closed = false;

  constructor(
    readonly address: string,
    private readonly settings: KafkaSettings,
  ) {}

  call<Answer>(use: (broker: Broker) => Promise<Answer>, waitMs = 0): Promise<Answer> {
    return this.#use(({ broker }) => use(broker), waitMs);
  }

  send<Answer>(exchange: Exchange<Answer>, waitMs = 0): Promise<Answer> {
    return this.#use(({ connection }) => connection.send(exchange), waitMs);
  }

  /** Fails the calls in flight, and all later ones. */
  close(): void {
    this.#closed = true;
    this.#session?.cut('closed');
  }

  async #use<Answer>(use: (session: Session) => Promise<Answer>, waitMs: number): Promise<Answer> {
    if (this.#closed) throw new Error('the log is closed');
    if (!this.#session?.alive) this.#session = new Session(this.address, this.settings);
    const session = this.#session;
    const stopWatching = session.cutIfSilent(SILENCE_LIMIT_MS + waitMs);
    try {
      await session.ready;
      return await use(session);
    } catch (error) {
      if (!errorType(error)) session.cut('another request failed');
      throw error;
    } finally {
      stopWatching();
    }
  }
}

class Session {
  readonly broker: Broker;
  readonly connection: Connection;
  readonly ready: Promise<void>;
  alive = true;
  #socket: Socket | undefined;

  constructor(address: string, { tls, sasl }: KafkaSettings) {
    const colon = address.lastIndexOf(':');
    const connectionPool = new ConnectionPool({
      host: address.slice(0, colon).replace(/^\[(.*)\]$/, '$1'),
      port: Number(address.slice(colon + 1)),
      clientId: 'roomlog',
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
