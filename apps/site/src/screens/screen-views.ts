import { Injectable } from '@nestjs/common';
import type { Screen, ScreenView } from '@roomlog/contracts';
import type { Viewer } from '../access/caller.js';
import { DirectoryView } from '../directory/directory-view.js';
import { formatTime } from '../time/hotel-time.js';
import { codeEndOf, isWaiting, ScreenKeys } from './screen-keys.js';

@Injectable()
export class ScreenViews {
  constructor(
    private readonly directory: DirectoryView,
    private readonly keys: ScreenKeys,
  ) {}

  viewOf(screen: Screen, viewer: Viewer): ScreenView {
    const { id, kind, hotelId, roomId, name, pairedAt, revoked } = screen;
    const zone = this.directory.zoneOf(hotelId);
    const view = { id, kind, hotelId, roomId, name };
    if (revoked) return { ...view, status: 'revoked' };
    if (pairedAt) return { ...view, status: 'paired', pairedAt: formatTime(pairedAt, zone) };
    if (!isWaiting(screen)) return { ...view, status: 'expired' };
    const code = viewer.may('manage', hotelId) ? this.keys.codeOf(screen) : undefined;
    return { ...view, status: 'waiting', code, codeUntil: formatTime(codeEndOf(screen), zone) };
  }
}
