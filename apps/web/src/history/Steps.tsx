import { Text, Timeline } from '@mantine/core';
import type { BookingNotice, NoticeType } from '@roomlog/contracts';
import { IconCheck, IconPencil, IconX, type Icon } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { readAll } from '../api/queries.js';
import { Loaded } from '../shell/states.js';
import { formatMoment, formatPeriod } from '../time/wall-clock.js';

const ICONS: Record<NoticeType, Icon> = {
  'booking.confirmed': IconCheck,
  'booking.changed': IconPencil,
  'booking.cancelled': IconX,
};

function headingOf({ type, actor }: BookingNotice): string {
  const name = actor?.name ?? t('the system');
  if (type === 'booking.confirmed') return t('Booked by {{name}}', { name });
  return type === 'booking.changed' ? t('Changed by {{name}}', { name }) : t('Cancelled by {{name}}', { name });
}

function changesIn(step: BookingNotice, before: BookingNotice | undefined): string[] {
  if (!before) return [t('For {{period}}', { period: formatPeriod(step) })];
  const changes: string[] = [];
  if (step.start !== before.start || step.end !== before.end)
    changes.push(t('Moved to {{period}}', { period: formatPeriod(step) }));
  if (step.title !== before.title)
    changes.push(t('Title changed from “{{was}}” to “{{title}}”', { was: before.title, title: step.title }));
  const [was, name] = [before.customer?.name, step.customer?.name];
  if (name !== was) changes.push(name ? t('Customer set to {{name}}', { name }) : t('Customer removed'));
  else if (JSON.stringify(step.customer) !== JSON.stringify(before.customer))
    changes.push(t("Customer's details changed"));
  if (step.private !== before.private) changes.push(step.private ? t('Made private') : t('No longer private'));
  return changes;
}

/** Who did what, when and from which site, oldest first. */
export function Steps({ id }: { id: string }): ReactNode {
  const query = useQuery(readAll('GET /bookings/{id}/history', { id, query: {} }));
  return (
    <Loaded query={query}>
      {(steps) => (
        <Timeline role="list" aria-label={t('History')} active={steps.length} bulletSize={24} lineWidth={2}>
          {steps.map((step, index) => {
            const Bullet = ICONS[step.type];
            return (
              <Timeline.Item
                key={step.version}
                role="listitem"
                bullet={<Bullet size={14} />}
                color={step.type === 'booking.cancelled' ? 'red' : undefined}
              >
                <Text size="sm" fw={600}>
                  {headingOf(step)}
                </Text>
                {changesIn(step, steps[index - 1]).map((change) => (
                  <Text key={change} size="sm">
                    {change}
                  </Text>
                ))}
                <Text size="xs" c="dimmed" mt={2}>
                  {t('{{time}} · from {{site}}', { time: formatMoment(step.at), site: step.site })}
                </Text>
              </Timeline.Item>
            );
          })}
        </Timeline>
      )}
    </Loaded>
  );
}
