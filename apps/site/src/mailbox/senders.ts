import { Injectable } from '@nestjs/common';
import type { Viewer } from '../access/caller.js';
import { DirectoryView } from '../directory/directory-view.js';

/** Whose address a mail comes from. An unconfirmed one would give a user another's meetings, or make it ambiguous. */
@Injectable()
export class Senders {
  constructor(private readonly directory: DirectoryView) {}

  /** Nobody, unless it is exactly one user's. */
  userAt(address: string): Viewer | undefined {
    const { directory } = this;
    const [only, second] = directory
      .people()
      .filter((user) => !user.retired && directory.confirmedAddressOf(user)?.toLowerCase() === address);
    return only && !second ? directory.viewer(only.id) : undefined;
  }
}
