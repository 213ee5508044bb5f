import { Injectable, Logger } from '@nestjs/common';
import type { Attempt, Notification } from '@roomlog/contracts';
import { MINUTE } from '@roomlog/domain';
import { DirectoryView } from '../directory/directory-view.js';
import { Invitations } from '../mail/invitations.js';
import { Mailer } from '../mail/mailer.js';
import { Notifications } from '../notifications/notifications.js';
import { Positions } from '../replica/positions.js';
import { Submitter } from '../requests/submitter.js';
import { SiteSettings } from '../site-settings.js';
import { Addresses, isGuest } from '../subscriptions/addresses.js';
import { Webhooks } from '../webhooks/webhooks.js';
import type { Delivery } from './outbox.js';
import type { Parcel } from './transport.js';

/** A day in all. */
const BACK_OFF = [5 / 60, 0.5, 2, 10, 30, 60, 180, 440, 720].map((minutes) => minutes * MINUTE);
const GONE = 410;

/** Makes one attempt at a delivery. */
@Injectable()
export class Dispatch {
  constructor(
    private readonly settings: SiteSettings,
    private readonly directory: DirectoryView,
    private readonly positions: Positions,
    private readonly addresses: Addresses,
    private readonly notifications: Notifications,
    private readonly submitter: Submitter,
    private readonly invitations: Invitations,
    private readonly mailer: Mailer,
    private readonly webhooks: Webhooks,
  ) {}

  /** Nothing, if this site lags too far to know what to send. Its silence then lets another stand in. */
  async attempt({ id, notification, attempts, queuedAt }: Delivery): Promise<Attempt | undefined> {
    // Whether these still hold can depend on any partition.
    if (notification.kind === 'reminder' || notification.kind === 'visit') await this.positions.requireEnd();
    if (!(await this.notifications.canWord([notification]))) return undefined;
    const { channel, subscriptionId } = notification;
    const parcel = await this.#pack(notification);
    if (!parcel) return { id, status: 'dropped' };
    const failure = await (channel === 'mail' ? this.mailer : this.webhooks).send(parcel);
    if (!failure) return { id, status: 'delivered' };

    const { fault, final } = failure;
    if (channel === 'webhook' && subscriptionId && fault.status === GONE)
      await this.submitter.insist({ type: 'SwitchChannel', subscriptionId, channel, on: false });
    const { backOff = BACK_OFF } = this.settings;
    const now = Date.now();
    // By its age rather than its attempts, or each delivery to a dead receiver would take a day of its own.
    const lastTry = queuedAt + Math.round(backOff.reduce((sum, wait) => sum + wait, 0));
    if (final || now >= lastTry) {
      new Logger('Deliveries').warn(`Gave up on ${id}: ${fault.code} ${fault.status ?? ''}`);
      return { id, status: 'failed', fault };
    }
    const wait = (backOff[attempts] ?? backOff.at(-1) ?? 0) * (1 + Math.random() / 10);
    return { id, status: 'pending', fault, due: Math.min(now + Math.round(wait), lastTry) };
  }

  close(): Promise<unknown> {
    return Promise.all([this.mailer.close(), this.webhooks.close()]);
  }

  /** Nothing, if its recipient may no longer have it, or no longer wants it. */
  async #pack(notification: Notification): Promise<Parcel | undefined> {
    const { to, channel } = notification;
    const reader = isGuest(to) ? 'customer' : this.directory.viewer(to);
    const [contents] = reader ? await this.notifications.contentsFor(reader, [notification], Infinity) : [];
    if (!reader || !contents) return undefined;
    const { subscription, customer, view } = contents;
    const isWanted = subscription
      ? subscription.ended !== 'removed' && subscription.channels.includes(channel)
      : this.addresses.takesLetters(to);

    let address: string | undefined;
    if (reader === 'customer')
      address = customer?.email && this.addresses.guestAt(customer.email) === to ? customer.email : undefined;
    else if (channel === 'mail') address = this.addresses.of(reader.user);
    else if (reader.hotelsWhere('manage').length > 0) address = subscription?.terms.webhookUrl;
    if (!isWanted || !address) return undefined;
    const recipient = { name: customer?.name ?? this.directory.nameOf(to).name, isCustomer: reader === 'customer' };
    const invitation = await this.invitations.with(contents);
    return { ...contents, id: `${this.directory.state.log?.id}_${view.id}`, address, recipient, invitation };
  }
}
