import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Diary } from '@roomlog/domain';
import type { Replica } from '../replica/replica.js';

/** In folds: between rounds of the rooms, and between the rooms of a round. */
const ROUND_EVERY = 100_000;
const ROOM_EVERY = 16;
/** Fewer decisions are read again in no time. */
export const WORTH_SAVING = 10_000;
/** A site is quiet while it folds no more than `TRICKLE` decisions in this many milliseconds. */
const LULL = 3000;
const TRICKLE = 300;

interface Kept {
  readonly roomIds: () => string[];
  readonly of: (roomId: string) => Diary;
  save(): Promise<void>;
}

/** Keeps a site's diaries small, and saves them when it is quiet, so that a start after a crash has little to read. */
export class DiaryKeeper {
  #folds = 0;
  #unsaved = 0;
  #round: string[] = [];
  #isDue = false;

  constructor(
    private readonly replica: Pick<Replica, 'stopped'>,
    private readonly diaries: Kept,
  ) {}

  noteFold(): void {
    this.#folds += 1;
    if (this.#folds % ROUND_EVERY === 0 && this.#round.length === 0) this.#round = this.diaries.roomIds();
    const roomId = this.#folds % ROOM_EVERY === 0 ? this.#round.pop() : undefined;
    if (roomId) this.diaries.of(roomId).putAwayPast(Date.now());
    this.noteUnsaved(1);
  }

  noteUnsaved(decisions: number): void {
    this.#unsaved += decisions;
    if (this.#unsaved < WORTH_SAVING || this.#isDue) return;
    this.#isDue = true;
    const folds = this.#folds;
    const look = (): Promise<void> =>
      this.#saveWhile(() => this.#folds - folds <= TRICKLE && !this.replica.stopped).finally(() => {
        this.#isDue = false;
        if (!this.replica.stopped) this.noteUnsaved(0);
      });
    setTimeout(() => void look(), LULL).unref();
  }

  /** It packs a room at a time, so that the save itself holds nobody up. */
  async #saveWhile(isQuiet: () => boolean): Promise<void> {
    for (const roomId of this.diaries.roomIds()) {
      if (!isQuiet()) return;
      const diary = this.diaries.of(roomId);
      // The second takes those that were in use, too.
      for (let pass = 0; pass < 2; pass++) diary.putAwayPast(Date.now());
      diary.pack();
      await nextTurn();
    }
    if (!isQuiet()) return;
    this.#unsaved = 0;
    await this.diaries.save();
  }
}
