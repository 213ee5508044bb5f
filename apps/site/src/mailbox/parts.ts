import { Booker } from './booker.js';
import { Clerk } from './clerk.js';
import { Mailbox } from './mailbox.js';
import { Meetings } from './meetings.js';
import { Reception } from './reception.js';
import { Replier } from './replier.js';
import { RoomAddresses } from './room-addresses.js';
import { Secretary } from './secretary.js';
import { Senders } from './senders.js';
import { Splits } from './splits.js';
import { Verdicts } from './verdicts.js';

/** What books a room that is invited, in the order in which a mail passes through it. */
export const INVITATIONS = {
  providers: [
    Mailbox,
    Reception,
    RoomAddresses,
    Senders,
    Meetings,
    Splits,
    Secretary,
    Booker,
    Clerk,
    Verdicts,
    Replier,
  ],
};
