import { Text } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { titleOf } from '../../history/labels.js';
import { deedOf, detailsOf } from '../../history/step-story.js';
import { useHotel } from '../../hotels/hotels.js';
import { formatNumber } from '../../language.js';
import { formatMoment } from '../../time/wall-clock.js';
import { useBoard } from '../board.js';
import { dayAndTimesOf } from '../period.js';
import type { Moment } from './moments.js';

interface Props {
  /** The last one up to the time on show. */
  moment: Moment | undefined;
  number: number;
  total: number;
}

export function WhatChanged({ moment, number, total }: Props): ReactNode {
  const hotel = useHotel();
  const { roomName } = useBoard();
  const [change, ...others] = moment?.changes ?? [];
  if (!moment || !change)
    return (
      <Text size="sm" c="dimmed">
        {total === 0
          ? t('Nothing has ever been booked here for these dates.')
          : t('Nothing had been booked for these dates yet.')}
      </Text>
    );
  const { step, before } = change;
  const details = before ? detailsOf(step, before, { hotel, roomName }) : [];
  const facts = [
    t('Change {{number}} of {{total}}', { number: formatNumber(number), total: formatNumber(total) }),
    formatMoment(moment.at),
    others.length > 0 &&
      t('with {{count}} other changes', { count: others.length, defaultValue_one: 'with {{count}} other change' }),
  ];
  return (
    <>
      <Text size="sm">
        <b>{t('{{deed}}: {{title}}', { deed: deedOf(step), title: titleOf(step) })}</b>
        {' · '}
        {(details.length > 0 ? details : [roomName(step.roomId), dayAndTimesOf(step)]).join(' · ')}
      </Text>
      <Text size="xs" c="dimmed">
        {facts.filter(Boolean).join(' · ')}
      </Text>
    </>
  );
}
