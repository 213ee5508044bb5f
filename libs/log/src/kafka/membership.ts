import { setTimeout as sleep } from 'node:timers/promises';
import kafkajs from 'kafkajs';
import { LogSetupError, type Ownership, type PartitionWork } from '../log.js';
import { addressOf, type Cluster } from './cluster.js';
import { errorType } from './internals.js';
import { Line } from './line.js';
import { describe, Outage } from './outage.js';
import { MissingRightError } from './rights.js';
import { share } from './shares.js';
import { Workers } from './workers.js';

const { MemberAssignment, MemberMetadata } = kafkajs.AssignerProtocol;

const SESSION_MS = 6_000;
/** Members hear of a rebalance only in the answer to a heartbeat, so this is how long a hand-over takes. */
const HEARTBEAT_MS = 500;
const GROUP_COORDINATOR = 0;
const SETUP_ERRORS = new Set(['INVALID_SESSION_TIMEOUT', 'INCONSISTENT_GROUP_PROTOCOL']);

/**
 * A place in the aggregators' consumer group, through which no record is fetched. kafkajs's consumer has no heartbeat
 * in the background, and says that it runs even when its join failed, so this sends the group's requests itself.
 */
export class Membership implements Ownership {
  /** Resolves when the first share has been started, or on release. */
  readonly joined: Promise<void>;
  readonly #groupId: string;
  readonly #topic: string;
  readonly #workers: Workers;
  readonly #leaving = new AbortController();
  #coordinator: Line | undefined;
  #memberId = '';
  #generation: number | undefined;
  #released: Promise<void> | undefined;

  constructor(
    private readonly cluster: Cluster,
    private readonly partitions: number,
    work: PartitionWork,
  ) {
    this.#groupId = `${cluster.settings.prefix}aggregators`;
    this.#topic = `${cluster.settings.prefix}commands`;
    this.#workers = new Workers(work);
    this.joined = new Promise((resolve, reject) => void this.#stay(resolve).then(resolve, reject));
  }

  release(): Promise<void> {
    return (this.#released ??= this.#leave());
  }

  async #stay(onJoined: () => void): Promise<void> {
    const { signal } = this.#leaving;
    const outage = new Outage(`take part in the group ${this.#groupId}`, signal);
    let confirmedAt: number | undefined;
    while (!signal.aborted) {
      try {
        const coordinator = this.#coordinator ?? (await this.#findCoordinator());
        if (this.#generation === undefined) await this.#join(coordinator);
        else await this.#heartbeat(coordinator, this.#generation);
        confirmedAt = performance.now();
        outage.over();
        onJoined();
        await sleep(HEARTBEAT_MS, undefined, { signal });
      } catch (error) {
        if (signal.aborted) return;
        const type = errorType(error) ?? '';
        const denial =
          type === 'GROUP_AUTHORIZATION_FAILED'
            ? new MissingRightError(`Read on the group ${this.#groupId}`)
            : undefined;
        if (confirmedAt === undefined && denial) throw denial;
        if (confirmedAt === undefined && SETUP_ERRORS.has(type)) {
          throw new LogSetupError(`Kafka refuses to let us into the group ${this.#groupId}: ${describe(error)}`);
        }
        if (type === 'UNKNOWN_MEMBER_ID') {
          this.#memberId = '';
          this.#lose();
        } else if (type === 'REBALANCE_IN_PROGRESS' || type === 'ILLEGAL_GENERATION') {
          this.#generation = undefined;
        } else {
          this.#coordinator?.close();
          this.#coordinator = undefined;
          // By now the coordinator, if it lives, has given the partitions to others.
          if (performance.now() - (confirmedAt ?? 0) > SESSION_MS) this.#lose();
          await this.cluster.recover(outage, denial ?? error);
        }
      }
    }
  }

  #lose(): void {
    this.#generation = undefined;
    this.#workers.hold([]);
  }

  async #findCoordinator(): Promise<Line> {
    const request = { groupId: this.#groupId, coordinatorType: GROUP_COORDINATOR };
    const { coordinator } = await this.cluster.anyLine().call((broker) => broker.findGroupCoordinator(request));
    this.#leaving.signal.throwIfAborted();
    return (this.#coordinator = new Line(addressOf(coordinator), this.cluster.settings));
  }

  async #join(coordinator: Line): Promise<void> {
    const groupId = this.#groupId;
    const userData = Buffer.from(this.#workers.partitions.join());
    const metadata = MemberMetadata.encode({ version: 0, topics: [this.#topic], userData });
    const request = { groupId, memberId: this.#memberId, sessionTimeout: SESSION_MS, rebalanceTimeout: SESSION_MS };
    const { generationId, memberId, members } = await coordinator.call(
      (broker) => broker.joinGroup({ ...request, groupProtocols: [{ name: 'roomlog', metadata }] }),
      SESSION_MS,
    );
    this.#memberId = memberId;

    // Only the group's leader is told the members, and so only it shares anything out.
    const held = new Map(members.map((member) => [member.memberId, heldBy(member.memberMetadata)]));
    const groupAssignment = [...share(this.partitions, held)].map(([member, gets]) => ({
      memberId: member,
      memberAssignment: MemberAssignment.encode({
        version: 0,
        assignment: { [this.#topic]: gets },
        userData: Buffer.of(),
      }),
    }));
    const { memberAssignment } = await coordinator.call(
      (broker) => broker.syncGroup({ groupId, generationId, memberId, groupAssignment }),
      SESSION_MS,
    );
    this.#leaving.signal.throwIfAborted();
    this.#generation = generationId;
    this.#workers.hold(MemberAssignment.decode(memberAssignment)?.assignment[this.#topic] ?? []);
  }

  async #heartbeat(coordinator: Line, groupGenerationId: number): Promise<void> {
    const request = { groupId: this.#groupId, memberId: this.#memberId, groupGenerationId };
    await coordinator.call((broker) => broker.heartbeat(request));
  }

  async #leave(): Promise<void> {
    this.#leaving.abort();
    // A join may be waiting on this line, so the farewell takes another.
    this.#coordinator?.close();
    await this.#workers.stop();
    if (!this.#coordinator || !this.#memberId) return;
    const line = new Line(this.#coordinator.address, this.cluster.settings);
    // If it fails, the session expires instead.
    await line
      .call((broker) => broker.leaveGroup({ groupId: this.#groupId, memberId: this.#memberId }))
      .catch(() => {});
    line.close();
  }
}

function heldBy(metadata: Buffer): number[] {
  return MemberMetadata.decode(metadata)?.userData?.toString().match(/\d+/g)?.map(Number) ?? [];
}
