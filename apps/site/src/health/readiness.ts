import { Injectable } from '@nestjs/common';
import { Problem } from '../http/problem.js';
import { Replica } from '../replica/replica.js';

@Injectable()
export class Readiness {
  phase: 'starting' | 'open' | 'closing' = 'starting';
  /** By the steady clock. Work that can wait gives way to callers. */
  lastRequest = -Infinity;

  constructor(private readonly replica: Replica) {}

  get isServing(): boolean {
    return this.phase === 'open' && !this.replica.halted.has(this.replica.directoryPartition);
  }

  /** Without the directory a site would miss revocations, so it serves nothing. */
  requireOpen(): void {
    this.lastRequest = performance.now();
    this.requireFollowed(this.replica.directoryPartition);
    if (this.phase !== 'open') throw new Problem(503, 'not-ready', `This site is ${this.phase}.`);
  }

  requireFollowed(partition: number): void {
    const why = this.replica.halted.get(partition);
    if (why) throw new Problem(503, 'log-halted', `This site has stopped reading part of the log: ${why}.`);
  }

  requireHealthy(): void {
    for (const partition of this.replica.halted.keys()) this.requireFollowed(partition);
  }
}
