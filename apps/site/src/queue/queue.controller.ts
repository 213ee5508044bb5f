import { Controller, Delete, Get, Param, Post, Query } from '@nestjs/common';
import { id, leftQueueView, pageOf, queueEntry, queueQuery } from '@roomlog/contracts';
import type { LeftQueueView, Page, QueueEntry, QueueQuery } from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { Gives, Refuses } from '../http/openapi.js';
import { compareStarts, pageByStart, type StartKey } from '../http/paging.js';
import { Problem } from '../http/problem.js';
import { Endings } from './endings.js';
import type { Entry } from './entry.js';
import { QueueFile } from './queue-file.js';
import { isListedFor, QueueViews } from './queue-views.js';

const keyOf = (entry: Entry): StartKey => ({ start: entry.queuedAt, id: entry.id });

@Controller('queue')
export class QueueController {
  constructor(
    private readonly file: QueueFile,
    private readonly views: QueueViews,
    private readonly endings: Endings,
  ) {}

  @Get()
  @Access('signed-in')
  @Gives("What this site queued while it was cut off: one's own, and for staff their hotels'", pageOf(queueEntry))
  async listQueue(@TheCall() call: Call, @Query({ schema: queueQuery }) query: QueueQuery): Promise<Page<QueueEntry>> {
    const listed = this.file
      .all()
      .filter((entry) => isListedFor(call.caller, entry))
      .filter(({ about }) => query.hotelId === undefined || about.hotelIds.includes(query.hotelId))
      .toSorted((a, b) => compareStarts(keyOf(a), keyOf(b)));
    const { items: entries, next } = pageByStart(listed, query, keyOf);
    const items: QueueEntry[] = [];
    for (const entry of entries) items.push(await this.views.viewOf(entry, call));
    // Each confirmed booking has set its own.
    void call.reply.removeHeader('etag');
    return { items, next };
  }

  @Post(':id/withdraw')
  @Access('signed-in')
  @Gives('Take a queued request back, before it is sent', leftQueueView)
  @Refuses(409)
  async withdrawQueued(@TheCall() call: Call, @Param('id', { schema: id }) entryId: string): Promise<LeftQueueView> {
    this.#requireListed(entryId, call);
    await this.endings.withdraw(entryId);
    return { status: 'withdrawn' };
  }

  @Delete(':id')
  @Access('signed-in')
  @Gives('Take a request that is settled off the list', leftQueueView)
  @Refuses(409)
  async dismissQueued(@TheCall() call: Call, @Param('id', { schema: id }) entryId: string): Promise<LeftQueueView> {
    this.#requireListed(entryId, call);
    await this.endings.dismiss(entryId);
    return { status: 'dismissed' };
  }

  #requireListed(entryId: string, { caller }: Call): void {
    const entry = this.file.get(entryId);
    if (entry && isListedFor(caller, entry)) return;
    throw new Problem(404, 'entry-not-found', `This site's queue has no entry "${entryId}".`);
  }
}
