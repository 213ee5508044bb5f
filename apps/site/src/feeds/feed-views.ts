import { Injectable } from '@nestjs/common';
import type { Feed, FeedView } from '@roomlog/contracts';
import type { Call } from '../access/access.js';
import { DirectoryView } from '../directory/directory-view.js';
import { SiteSettings } from '../site-settings.js';
import { formatTime } from '../time/hotel-time.js';
import { pathOf } from './feed-link.js';

@Injectable()
export class FeedViews {
  constructor(
    private readonly settings: SiteSettings,
    private readonly directory: DirectoryView,
  ) {}

  viewOf(feed: Feed, { caller, protocol, host }: Call): FeedView {
    const { ownerId, createdAt, ...rest } = feed;
    const origin = this.settings.publicUrl ?? this.settings.mail?.publicUrl ?? `${protocol}://${host}`;
    const opens = caller.id === ownerId && !feed.revoked;
    return {
      ...rest,
      name: this.nameOf(feed),
      owner: this.directory.nameOf(ownerId),
      createdAt: formatTime(createdAt, this.directory.zoneOf(feed.hotelId ?? '')),
      url: opens ? origin + pathOf(feed, this.directory) : undefined,
    };
  }

  nameOf({ kind, subjectId }: Feed): string {
    if (kind === 'person') return this.directory.nameOf(subjectId).name;
    return this.directory.state[`${kind}s`].get(subjectId)?.name ?? subjectId;
  }
}
