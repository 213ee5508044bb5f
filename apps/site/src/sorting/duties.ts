import { Injectable } from '@nestjs/common';
import { permits } from '@roomlog/contracts';
import type { Channel, Event, FaultEvent, Notification, Request } from '@roomlog/contracts';
import { DirectoryView } from '../directory/directory-view.js';
import type { Folded } from '../replica/replica.js';
import { Addresses } from '../subscriptions/addresses.js';

type Call = [news: Notification['news'], userIds: (string | undefined)[]];

/** Tells users what they have to see to: that their visitor is there, and faults. Nobody is told of their own step. */
@Injectable()
export class Duties {
  constructor(
    private readonly directory: DirectoryView,
    private readonly addresses: Addresses,
  ) {}

  following(event: Event, index: number, { partition, decision: { n, at, command } }: Folded): Notification[] {
    if (!('visit' in event || 'fault' in event)) return [];
    const { id: about, hotelId } = 'visit' in event ? event.visit : event.fault;
    const arrival: Call | false = event.type === 'VisitorArrived' && ['arrived', [event.visit.hostId]];
    const [news, userIds = []] = 'fault' in event ? this.#ofFault(event, command?.request) : arrival || [];
    const matter = { kind: 'visit' in event ? 'visit' : 'fault', news, at, hotelId, about } as const;
    return userIds.flatMap((to) =>
      to && to !== command?.actor
        ? this.#channelsOf(to).map((channel) => ({ to, channel, ...matter, events: [partition, n, index] }))
        : [],
    );
  }

  #ofFault({ type, fault }: FaultEvent, request: Request | undefined): Call | [] {
    if (type === 'FaultAssigned' || type === 'FaultReopened') return ['assigned', [fault.assignedTo]];
    if (type === 'FaultFixed') return ['fixed', [fault.reportedBy]];
    if (!fault.severe || (type !== 'FaultReported' && request?.type !== 'RateFault')) return [];
    // A large chain's own managers would hear of every hotel's, so they do only where it has none.
    const all = this.directory
      .people()
      .filter(({ roles, retired }) => !retired && permits(roles, 'manage', fault.hotelId));
    const local = all.filter(({ roles }) => !permits(roles, 'manage', undefined));
    return ['severe', (local.length > 0 ? local : all).map(({ id }) => id)];
  }

  #channelsOf(userId: string): Channel[] {
    const viewer = this.directory.viewer(userId);
    if (!viewer || viewer.user.kind === 'key') return [];
    const { available, email, letters } = this.addresses.viewOf(userId);
    return available && email && letters ? ['inbox', 'mail'] : ['inbox'];
  }
}
