import type { Request } from '@roomlog/contracts';
import { partitionOfValue } from '@roomlog/domain';
import { MINUTE } from '../../libs/domain/src/testing/chain.js';
import { book, MANAGER, step } from '../../libs/domain/src/testing/requests.js';
import { someRequest } from '../../libs/domain/src/testing/simulation/mixed-requests.js';
import { furnishing } from '../../libs/domain/src/testing/simulation/model-hotel.js';
import type { LogAuditor } from './audit/log-auditor.js';
import type { Callers } from './callers.js';
import type { World } from './world/world.js';

const HOUR = 60 * MINUTE;

/** What the hotel's people ask for. */
export class Day {
  #users = 0;
  readonly #erasesOneIn;

  constructor(
    private readonly world: World,
    private readonly callers: Callers,
    private readonly log: LogAuditor,
    private readonly partitionOf: (key: string) => number,
  ) {
    this.#erasesOneIn = world.dice.oneOf(3, 12, 12);
  }

  async furnish() {
    const all: Request[] = [{ type: 'OfferKeys', logId: 'simulated' }, ...furnishing()];
    const stageOf = (request: Request) => (request.type !== 'CreateRoom' ? 0 : request.room.sections ? 2 : 1);
    for (const stage of [0, 1, 2]) {
      const requests = all.filter((request) => stageOf(request) === stage);
      const answers = await Promise.all(requests.map((request) => this.callers.ask(request, 'ann', false)));
      if (answers.some((answer) => answer?.outcome.status !== 'accepted'))
        throw new Error('the hotel is not furnished');
    }
  }

  async someErrand() {
    const { dice, now } = this.world;
    if (dice.below(24) === 0) return this.#joinAndLeave();
    if (dice.below(16) === 0) return this.#contend();
    // The first holds the log's keys.
    const [, ...values] = this.log.secrets.kept.keys();
    if (values.length > 0 && dice.below(this.#erasesOneIn) === 0) return this.#erase(dice.oneOf(...values.slice(-4)));
    await this.callers.ask(...someRequest(dice, this.log.hotel, now), dice.below(3) > 0);
  }

  /** What a short run would seldom come to by chance: a booking, a rival for what it has, and a step on it. */
  async #contend() {
    const { dice, now } = this.world;
    const start = (Math.floor(now / HOUR) + 1 + dice.below(8)) * HOUR;
    const roomId = dice.oneOf('a', 'ab', 'gate');
    const first = book(start, start + HOUR, { roomId, equipment: [{ id: 'beamer', count: 2 }] });
    const outcome = (await this.callers.ask(first))?.outcome;
    const [event] = outcome?.status === 'accepted' ? outcome.events : [];
    if (!event || !('booking' in event)) return;
    const rivals = [
      { roomId: 'e' },
      { equipment: undefined, waitlist: true },
      { equipment: undefined, anyOf: { hotelId: 'berlin', others: [roomId] } },
    ];
    await this.callers.ask({ ...first, ...dice.oneOf(...rivals) }, 'bo');
    await this.callers.ask(step(roomId === 'gate' ? 'ApproveRequest' : 'CancelBooking', event.booking, MANAGER));
  }

  async #joinAndLeave() {
    const answer = await this.callers.ask({ type: 'CreateUser', usernameHash: `user-${++this.#users}`, roles: [] });
    const [event] = answer?.outcome.status === 'accepted' ? answer.outcome.events : [];
    if (event?.type !== 'UserCreated' || this.world.dice.below(3) === 0) return;
    await this.callers.ask({ type: 'RetireUser', userId: event.user.id });
    await this.#erase(event.user.values.name);
  }

  async #erase(value: string) {
    let number = 0;
    while (this.partitionOf(`key-${number}`) !== partitionOfValue(value)) number++;
    await this.callers.ask({ type: 'EraseValues', key: `key-${number}`, values: [value], cause: 'request' });
  }
}
