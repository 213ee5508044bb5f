import type { Notification } from '@roomlog/contracts';

/** A user hears of a step once, whichever of their subscriptions it matches. A webhook and a pattern stand alone. */
export function listenerOf({ to, channel, kind, subscriptionId = to }: Notification): string {
  return `${channel.charAt(0)}${kind.charAt(0)}_${kind === 'step' && channel !== 'webhook' ? to : subscriptionId}`;
}

/** It follows from what is told to whom, so one that is posted twice is still one. */
export function idOf(notification: Notification): string {
  const { events, about, at, kind } = notification;
  // Two visitors of one meeting can share an address.
  const step = events && [...events.slice(0, 3), ...(kind === 'visit' ? [about.slice(-24)] : [])].join('-');
  return `${listenerOf(notification)}_${step ?? `${about.slice(-48)}_${at.toString(36)}`}`;
}
