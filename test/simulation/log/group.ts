import type { Ownership, PartitionWork } from '@roomlog/log';
import type { Process } from '../world/process.js';
import type { World } from '../world/world.js';

const SESSION = 2000;

interface Member {
  readonly process: Process;
  readonly work: PartitionWork;
  /** What it believes to be its own. */
  readonly shares: Map<number, { readonly taken: AbortController; readonly done: Promise<void> }>;
}

/** The aggregators' consumer group. It never waits for a partition's old owner, which goes on as a zombie until it hears. */
export class Group {
  readonly #members = new Set<Member>();
  readonly #owners: (Member | undefined)[];

  constructor(
    private readonly world: World,
    partitions: number,
  ) {
    this.#owners = Array.from({ length: partitions }, () => undefined);
  }

  join(process: Process, work: PartitionWork): Ownership {
    const member: Member = { process, work, shares: new Map() };
    this.#members.add(member);
    this.#assign((owner) => !owner || this.world.dice.below(this.#members.size) === 0, member);
    return {
      release: async () => {
        this.#members.delete(member);
        for (const { taken } of member.shares.values()) taken.abort();
        await Promise.all(Array.from(member.shares.values(), ({ done }) => done));
        this.#assign((owner) => owner === member);
      },
    };
  }

  rebalance() {
    this.#assign(() => true);
  }

  /** For a member that has fallen silent. One that is still so at the end of its session loses its partitions. */
  miss() {
    this.world.after(SESSION, () => this.#assign((owner) => !owner || !this.#isHeard(owner)));
  }

  #isHeard({ process }: Member) {
    return process.isAlive && this.world.elapsed >= Math.max(process.pausedUntil, process.machine.cutOffUntil);
  }

  #assign(moves: (owner: Member | undefined) => boolean, to?: Member) {
    const { world } = this;
    for (const member of this.#members) if (!member.process.isAlive) this.#members.delete(member);
    const heard = [...this.#members].filter((member) => this.#isHeard(member));
    for (const [partition, old] of this.#owners.entries()) {
      if (!moves(old)) continue;
      // With nobody to hand it to, a member that is only silent keeps it.
      const owner = to ?? (heard.length > 0 ? world.dice.oneOf(...heard) : world.dice.oneOf(...this.#members));
      if (owner === old) continue;
      this.#owners[partition] = owner;
      if (owner) this.#tell(owner, partition, world.dice.below(50));
      if (!old?.process.isAlive) continue;
      const isLate = world.strikes('old owner is told late', old.process.machine.name);
      this.#tell(old, partition, world.dice.below(isLate ? 8000 : 50));
    }
  }

  #tell(member: Member, partition: number, delay: number) {
    const { process, work, shares } = member;
    process.later(delay + Math.max(0, process.machine.cutOffUntil - this.world.elapsed), () => {
      const share = shares.get(partition);
      if (this.#owners[partition] !== member || !this.#members.has(member)) return share?.taken.abort();
      if (share && !share.taken.signal.aborted) return;
      this.world.note(`${process.machine.name} takes partition ${partition}`);
      const taken = new AbortController();
      shares.set(partition, { taken, done: Promise.resolve(share?.done).then(() => work(partition, taken.signal)) });
    });
  }
}
