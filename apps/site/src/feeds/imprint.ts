import type { Imprint } from '@roomlog/calendar';
import type { DirectoryView } from '../directory/directory-view.js';

/** For what is written now. The installation goes by its keys, which a restore keeps, and not by the log's id. */
export function imprintOf(directory: Pick<DirectoryView, 'derive' | 'state'>): Imprint {
  return {
    installation: directory.derive('feed', 'installation').subarray(0, 8).toString('hex'),
    stamp: Date.now(),
    roomName: (roomId) => directory.state.rooms.get(roomId)?.name ?? roomId,
  };
}
