import type { Notification } from '@roomlog/contracts';

/** A user hears of a step once, whichever of their subscriptions it matches. A webhook and a pattern stand alone. */
export function listenerOf({ to, channel, kind, subscriptionId = to }: Notification): string {
  return `${channel.charAt(0)}${kind.charAt(0)}_${kind === 'step' && channel !== 'webhook' ? to : subscriptionId}`;
}

/** It follows from what is told to whom, so one that is posted twice is still one. */
export function idOf(notification: Notification): string {
  const { events, about, at } = notification;
  return `${listenerOf(notification)}_${events ? events.slice(0, 3).join('-') : `${about}_${at.toString(36)}`}`;
}
