import { Injectable } from '@nestjs/common';
import type { Personal, Visit } from '@roomlog/contracts';
import { decideVisit } from '@roomlog/domain';
import { isDoorStep, type DoorStep, type Entry } from '../queue/entry.js';
import { QueueFile } from '../queue/queue-file.js';

export type QueuedStep = Entry & { readonly request: DoorStep };

/** The comings and goings that wait in this site's queue. In an evacuation they count as much as any. */
@Injectable()
export class QueuedVisits {
  constructor(private readonly file: QueueFile) {}

  steps(): QueuedStep[] {
    return [...this.file.waiting()].filter((entry): entry is QueuedStep => isDoorStep(entry.request));
  }

  /** The visits that the steps name, as the log's own rules would leave them. A step that the log has had changes nothing. */
  after(steps: readonly QueuedStep[], stored: readonly Visit[]): Visit[] {
    const visits = new Map(stored.map((visit) => [visit.id, visit]));
    for (const { id: value, actor, queuedAt: now, request } of steps) {
      const outcome = decideVisit(visits.get(request.visitId), request, { now, actor, value });
      for (const event of outcome.status === 'accepted' ? outcome.events : [])
        if ('visit' in event) visits.set(event.visit.id, event.visit);
    }
    return [...visits.values()];
  }

  /** For one who is listed only in the queue, whose entry's id stands in for their value's. */
  valueOf({ value }: Visit): Personal | undefined {
    return this.file.get(value)?.texts?.personal;
  }
}
