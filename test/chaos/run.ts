import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebhookReceiver } from '../system/webhook-receiver.js';
import { check, count } from './checks/check.js';
import { Clerks } from './clients/clerks.js';
import { openHotel } from './clients/hotel.js';
import { Listeners } from './clients/listeners.js';
import { Probes } from './clients/probes.js';
import { Sites } from './clients/sites.js';
import { Writer } from './clients/writer.js';
import { Cluster, PASSWORD } from './cluster/cluster.js';
import { Dice } from './dice.js';
import { schedule, type Fault } from './faults.js';
import { History } from './history.js';
import { misses, report, type Findings } from './report.js';
import { until } from './until.js';

const HEALING_LIMIT_MS = 90_000;
const WARM_UP_ROUNDS = 5;
/** A fault comes up to this long after a rush of writes. */
const RUSH_LEAD_MS = 60;

const inSeconds = (milliseconds: number): string => `${(milliseconds / 1000).toFixed(1)} s`;

export interface Plan {
  readonly faults: number;
  readonly seed: number;
  readonly kinds: readonly Fault[];
  readonly minutes?: number;
  readonly dist: string;
  readonly out: string;
}

/** One cluster, from its start, through the faults, to the checks. */
export class Run {
  readonly findings: Findings;
  readonly #history: History;
  readonly #sites: Sites;
  readonly #writer: Writer;
  readonly #probes: Probes;
  readonly #clerks: Clerks;
  readonly #began = performance.now();
  readonly #unhealed: string[] = [];

  constructor(
    private readonly plan: Plan,
    private readonly cluster: Cluster,
  ) {
    this.findings = { seed: plan.seed, stalls: [], minutes: 0 };
    this.#history = new History(join(plan.out, 'history.jsonl'));
    this.#sites = new Sites(cluster.urls);
    this.#writer = new Writer(this.#sites, this.#history);
    this.#probes = new Probes(this.#sites, this.#writer);
    this.#clerks = new Clerks(this.#sites, this.#writer, this.#history, new Dice(plan.seed + 1));
  }

  async perform(): Promise<void> {
    const { plan, cluster } = this;
    this.#say('Starting three brokers, two aggregators and three sites');
    await cluster.start();
    await using receiver = await WebhookReceiver.start();
    await openHotel(this.#sites, PASSWORD);
    const listeners = new Listeners(this.#sites, receiver, this.#history, new Dice(plan.seed + 2));
    await listeners.start();
    this.#probes.start();
    this.#clerks.start();
    // Cold code is slow, which would count against the first fault.
    for (let round = 0; round < WARM_UP_ROUNDS; round++) await this.#resumed();
    if (await this.#heal('the start')) await this.#strikeAll();

    this.#say('Settling what is undecided, and checking');
    await Promise.all([this.#probes.stop(), this.#clerks.stop()]);
    await this.#writer.settle();
    await listeners.finish();
    await this.#sites.close();
    const audit = await cluster.audit();
    const history = this.#history.read();
    this.findings.counts = count(history);
    this.findings.verdict = {
      ...check(history),
      '`audit verify` passes, with all replicas': audit.code === 0 ? [] : audit.output.trim().split('\n'),
      'The cluster heals': [...this.#unhealed, ...cluster.everyone.flatMap(({ mishaps }) => mishaps)],
    };
  }

  /** Writes the history and the report as they stand, and gives the report. */
  save(): string {
    this.findings.minutes = this.#minutes;
    this.#history.flush();
    const text = report(this.findings);
    writeFileSync(join(this.plan.out, 'report.md'), text);
    return text;
  }

  get #minutes(): number {
    return (performance.now() - this.#began) / 60_000;
  }

  async #strikeAll(): Promise<void> {
    const { kinds, faults, seed, minutes = Infinity } = this.plan;
    // Its own dice, so that a seed gives the same faults and victims whatever the clients do.
    const dice = new Dice(seed);
    for (const fault of schedule(kinds, faults, dice)) {
      if (this.#minutes >= minutes) this.findings.cutShort = 'its time was up.';
      else if (!(await this.#strike(fault, dice))) this.findings.cutShort = 'the cluster did not heal.';
      if (this.findings.cutShort) return;
      this.save();
    }
  }

  async #strike(fault: Fault, dice: Dice): Promise<boolean> {
    const { cluster, findings } = this;
    const victim = dice.pick(cluster.members[fault.role]);
    const what = `${fault.name} (${victim.name})`;
    this.#probes.avoided = fault.role === 'site' ? victim.name : undefined;
    this.#clerks.rush(this.#probes.avoided);
    await sleep(dice.below(RUSH_LEAD_MS));

    const struck = performance.now();
    this.#history.add('struck', { fault: fault.name, victim: victim.name });
    await fault.strike({ cluster, victim, resumed: () => this.#resumed() });
    const beforeRepair = this.#probes.stallSince(struck);
    const healed = await this.#heal(what);
    const stallMs = Math.round(this.#probes.stallSince(struck));
    this.#history.add('healed', { fault: fault.name, stallMs });

    const stall = { fault, seconds: stallMs / 1000 };
    const progress = `${findings.stalls.push(stall)}/${this.plan.faults} ${what}`;
    const figures = `stalled ${inSeconds(stallMs)} (${inSeconds(beforeRepair)} before the repair)`;
    this.#say(
      `${progress}: ${figures}${misses(stall) ? ' MISSED' : ''}, over in ${inSeconds(performance.now() - struck)}`,
    );
    return healed;
  }

  #resumed(): Promise<boolean> {
    const now = performance.now();
    return until(() => this.#probes.flowSince(now), HEALING_LIMIT_MS, 20);
  }

  async #heal(after: string): Promise<boolean> {
    const { everyone, health } = this.cluster;
    const starts = await Promise.allSettled(everyone.map((member) => member.start()));
    this.#unhealed.push(...starts.flatMap((start) => (start.status === 'rejected' ? String(start.reason) : [])));
    const isWhole = async (): Promise<boolean> => (await health.isWhole()) && this.#sites.areInStep();
    const healed = (await until(isWhole, HEALING_LIMIT_MS, 200)) && (await this.#resumed());
    if (!healed) this.#unhealed.push(`not after ${after}`);
    return healed;
  }

  #say(text: string): void {
    console.log(`${new Date().toTimeString().slice(0, 8)} ${text}`);
  }
}
