import type { Grant, Hotel, Role } from '@roomlog/contracts';
import { t } from 'i18next';

/** From the least that a role may do to the most. */
export function describeRoles(): Record<Role, { name: string; meaning: string }> {
  return {
    auditor: { name: t('Auditor'), meaning: t('Sees rooms and bookings, and changes nothing.') },
    member: { name: t('Member'), meaning: t('Books rooms, and changes their own bookings.') },
    desk: { name: t('Front desk'), meaning: t('Sees customers, and books, changes or cancels for anyone.') },
    manager: { name: t('Manager'), meaning: t('Does what the desk does, sets up rooms and corrects the past.') },
    admin: { name: t('Admin'), meaning: t('Does everything, and looks after hotels and users.') },
  };
}

export function placeOf({ hotelId }: Grant, hotels: readonly Hotel[]): string {
  return hotelId === undefined ? t('Whole chain') : (hotels.find(({ id }) => id === hotelId)?.name ?? hotelId);
}

export const describeGrant = (grant: Grant, hotels: readonly Hotel[]): string =>
  `${describeRoles()[grant.role].name} · ${placeOf(grant, hotels)}`;
