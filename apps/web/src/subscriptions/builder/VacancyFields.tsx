import { SimpleGrid, Text } from '@mantine/core';
import type { Vacancy } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import type { Wish } from '../../find/routes.js';
import { vacancyFor } from '../../find/vacancy.js';
import { WishFields } from '../../find/WishFields.js';
import { USUAL_AMENITIES } from '../../rooms/usual-amenities.js';
import { wallTimeOf } from '../../time/wall-clock.js';
import { offsetOf, withOffset, zoneOf } from '../filter-time.js';
import type { DraftProps } from './PatternFields.js';
import { HotelsPicker, RoomsPicker, type PickerProps } from './Pickers.js';

export function VacancyFields({ draft: { vacancy }, onChange }: DraftProps): ReactNode {
  const change = (changes: Partial<Vacancy>): void => onChange({ vacancy: { ...vacancy, ...changes } });
  const wish = {
    start: wallTimeOf(vacancy.start),
    end: wallTimeOf(vacancy.end),
    type: vacancy.typeId,
    seats: vacancy.capacity,
    layout: vacancy.layout,
    amenities: vacancy.amenities?.join() || undefined,
  };
  function changeWish(changes: Wish): void {
    const { start, end, ...rest } = vacancyFor({ ...wish, ...changes });
    change({ ...rest, start: withOffset(start, offsetOf(vacancy.start)), end: withOffset(end, offsetOf(vacancy.end)) });
  }
  const picking = (field: 'hotelId' | 'roomId'): PickerProps => ({
    placeholder: t('Any'),
    clearable: true,
    values: vacancy[field] ? [vacancy[field]] : [],
    onChange: ([id]) => change({ [field]: id }),
  });
  const zone = zoneOf(vacancy.start);
  return (
    <>
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="xs">
        <HotelsPicker label={t('Hotel')} {...picking('hotelId')} />
        <RoomsPicker label={t('Room')} {...picking('roomId')} />
      </SimpleGrid>
      <WishFields wish={wish} amenities={USUAL_AMENITIES} mayOverride={false} onChange={changeWish} />
      <Text size="sm" c="dimmed">
        {zone && `${t('These times are in {{zone}}.', { zone })} `}
        {t('You are told of the first room that you could book, and then this ends. It holds nothing for you.')}
      </Text>
    </>
  );
}
