import { DIRECTORY, MAX_DECISION_BYTES, VALUE_FORMAT } from '@roomlog/contracts';
import type { DecisionBody, Message, Personal, VaultValue } from '@roomlog/contracts';
import { keyOf, messagesOf, refuseAsTooLarge } from '@roomlog/domain';
import { APPEND_LIMIT, seal, type ChainPosition, type Head, type Log, type NewRecord } from '@roomlog/log';

export interface Confirmed {
  readonly partition: number;
  /** The first one's number. */
  readonly first: number;
  readonly decisions: readonly DecisionBody[];
  readonly seconds: number;
}

/** Decisions that are made but not yet confirmed. Nothing in it may be acted on until `confirm` resolves. */
export class Draft {
  readonly messages: Message[] = [];
  readonly #bodies: DecisionBody[] = [];
  readonly #began = performance.now();
  readonly #decisions: NewRecord[] = [];
  readonly #values: NewRecord[] = [];
  #head: Head;
  #bytes = 0;

  constructor(private readonly base: ChainPosition) {
    this.#head = base;
  }

  /** Whether one more decision might not fit into a single append. */
  get isFull(): boolean {
    return this.#decisions.length >= APPEND_LIMIT.records || this.#bytes > APPEND_LIMIT.bytes - MAX_DECISION_BYTES;
  }

  /** Returns what was recorded: the decision, or a refusal if it was too large. */
  add(decision: DecisionBody, personal: Personal = {}): DecisionBody {
    const sealed = seal(decision, this.#head);
    const bytes = Buffer.byteLength(sealed.text);
    if (bytes > MAX_DECISION_BYTES) {
      // The rules keep these small. Refused, one would be due again at once, and for ever.
      if (!decision.command && !decision.message) throw new Error(`a decision without an input has ${bytes} bytes`);
      return this.add(refuseAsTooLarge(decision));
    }

    this.#head = sealed;
    this.#bodies.push(decision);
    this.#decisions.push({
      key: decision.command ? keyOf(decision.command.request) : (decision.timerOf ?? DIRECTORY),
      value: sealed.text,
    });
    if (decision.sends) this.messages.push(...messagesOf(decision));
    if (decision.value === undefined) {
      this.#bytes += bytes;
    } else {
      const value = JSON.stringify({ v: VALUE_FORMAT, personal } satisfies VaultValue);
      this.#values.push({ key: decision.value, value });
      this.#bytes += Math.max(bytes, Buffer.byteLength(value));
    }
    return decision;
  }

  /**
   * Stores the values no later than the decisions, so that no decision refers to one that is not there. The decisions
   * count only if they land right behind the head: anywhere else, another writer has been at work, and only the chain
   * can say who won.
   */
  async confirm(log: Log, partition: number, tell?: (confirmed: Confirmed) => void): Promise<ChainPosition> {
    if (this.#decisions.length === 0) return this.base;
    const stored = this.#values.length > 0 ? log.append('vault', partition, this.#values) : undefined;
    if (!log.appendsTogether) await stored;
    const [offset] = await Promise.all([log.append('events', partition, this.#decisions), stored]);
    if (offset !== this.base.nextOffset) {
      throw new Error(`its decisions landed at offset ${offset} rather than ${this.base.nextOffset}`);
    }
    const seconds = (performance.now() - this.#began) / 1000;
    tell?.({ partition, first: this.base.number + 1, decisions: this.#bodies, seconds });
    const nextOffset = offset + this.#decisions.length;
    return { number: this.#head.number, hash: this.#head.hash, headOffset: nextOffset - 1, nextOffset, skipped: null };
  }
}
