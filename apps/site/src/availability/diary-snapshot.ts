import { Injectable } from '@nestjs/common';
import { SNAPSHOT_FORMAT, type PackedDiary } from '@roomlog/domain';
import { SnapshotFile, type Head } from '@roomlog/log';
import { filesOf } from '../replica/files.js';
import { SiteSettings } from '../site-settings.js';

export interface SavedDiaries {
  /** The last decision of each partition that they stand for. */
  readonly heads: readonly Head[];
  readonly diaries: [roomId: string, PackedDiary][];
  readonly unread: Map<string, string>;
}

@Injectable()
export class DiarySnapshot extends SnapshotFile<SavedDiaries> {
  constructor(settings: SiteSettings) {
    super(filesOf(settings).diaries, SNAPSHOT_FORMAT);
  }
}
