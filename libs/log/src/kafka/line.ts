import { errorType, metadataProtocol, type Broker, type Metadata } from './internals.js';
import { Session } from './session.js';
import type { KafkaSettings } from './settings.js';
import type { Answers, Exchange } from './wire/exchange.js';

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

  send<Answer>(exchange: Exchange<Answer>, waitMs = 0): Promise<Answers<Answer>> {
    return this.#use((session) => session.exchange(exchange), waitMs);
  }

  metadata(topics: readonly string[]): Promise<Metadata> {
    return this.#use(({ connection }) => connection.send(metadataProtocol(topics)), 0);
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
