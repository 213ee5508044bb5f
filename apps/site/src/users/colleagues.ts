import { permits, type Person } from '@roomlog/contracts';
import type { DirectoryView } from '../directory/directory-view.js';

/** The users who may book at a hotel. */
export function colleaguesAt(directory: DirectoryView, hotelId: string): Person[] {
  return directory
    .people()
    .filter(({ roles, retired }) => !retired && permits(roles, 'book', hotelId))
    .map(({ id }) => directory.nameOf(id));
}
