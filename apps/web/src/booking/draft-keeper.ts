import type { NewDraft } from '@roomlog/contracts';
import { api } from '../api/client.js';
import { fetchFrom } from '../api/exchange.js';
import { currentSite } from '../connection/sites.js';

/** One call at a time, across forms too, so that a release can overtake neither a draft nor the next form's. */
let turn: Promise<unknown> = Promise.resolve();

function inTurn<Result>(call: () => Promise<Result>): Promise<Result | undefined> {
  // A draft is a courtesy: the form works without one, and one that is left behind lapses.
  const result = turn.then(call).catch(() => undefined);
  turn = result;
  return result;
}

/** The draft of one form. */
export class DraftKeeper {
  #roomId: string | undefined;

  /** Gives the time until which the slot is kept, if it is. */
  keep(roomId: string, slot: NewDraft): Promise<string | undefined> {
    return inTurn(async () => {
      if (this.#roomId !== roomId) await this.#giveBack();
      try {
        const { holdUntil } = await api('PUT /rooms/{id}/draft', { id: roomId, body: slot });
        this.#roomId = roomId;
        return holdUntil;
      } catch {
        // The slot before this one is no longer wanted either.
        await this.#giveBack();
        return undefined;
      }
    });
  }

  release(): void {
    void inTurn(() => this.#giveBack());
  }

  /** The site has replaced a draft in that room with the booking. */
  booked(roomId: string): void {
    if (this.#roomId === roomId) this.#roomId = undefined;
  }

  /** A page that is closing can neither wait its turn nor retry. */
  releaseAtOnce(): void {
    if (!this.#roomId) return;
    fetchFrom(currentSite(), `/rooms/${this.#roomId}/draft`, { method: 'DELETE', keepalive: true }).catch(() => {});
    this.#roomId = undefined;
  }

  async #giveBack(): Promise<void> {
    const id = this.#roomId;
    this.#roomId = undefined;
    if (id) await api('DELETE /rooms/{id}/draft', { id }).catch(() => {});
  }
}
