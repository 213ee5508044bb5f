import type { Command, Decision, RequestOf } from '@roomlog/contracts';
import { none } from '../../../libs/domain/src/testing/simulation/auditor.js';
import { ROOMS } from '../../../libs/domain/src/testing/simulation/model-hotel.js';

type Plain = RequestOf<'BookRoom'>;

/** A request that needs only its room takes its turn there as it arrives. One that needs more does when it gets there. */
function plainIn({ request }: Command): Plain | undefined {
  if (request.type !== 'BookRoom' || !ROOMS.includes(request.roomId)) return undefined;
  return (request.anyOf ?? request.displaces ?? request.equipment ?? request.standing === 'member')
    ? undefined
    : request;
}

/** The earlier request wins, even where requests have had to queue. */
export class Turns {
  /** By command, in the order of their arrival. */
  readonly #pending = new Map<string, Plain>();
  /** Who has, or waits for, which key. */
  readonly #claims = new Set<string>();

  observe(partition: number, { command, outcome, settles = [], moves = [] }: Decision) {
    for (const move of moves) {
      if (!('key' in move)) continue;
      const claim = `${move.key} in ${partition} for ${move.partition}.${move.ticket}`;
      this.#claims[move.type === 'Released' ? 'delete' : 'add'](claim);
    }
    const plain = command && plainIn(command);
    if (plain && outcome.status === 'pending') this.#pending.set(command.id, plain);
    if (plain && outcome.status === 'accepted') this.#checkWinner(command);
    for (const settled of settles) {
      if (settled.outcome.status === 'accepted') this.#checkWinner(settled.command);
      this.#pending.delete(settled.command.id);
    }
  }

  #checkWinner(command: Command) {
    const winner = plainIn(command);
    if (!winner) return;
    const ids = [...this.#pending.keys(), command.id];
    const earlier = ids.slice(0, ids.indexOf(command.id)).map((id) => this.#pending.get(id)!);
    none(
      earlier.filter(({ roomId, start, end }) => roomId === winner.roomId && start < winner.end && winner.start < end),
      'the earlier request wins',
    );
  }

  inspect() {
    none([...this.#claims], 'every reservation is released');
  }
}
