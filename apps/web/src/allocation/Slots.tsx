import { Button } from '@mantine/core';
import { randomId } from '@mantine/hooks';
import { IconPlus } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import classes from '../events/events.module.css';
import { Row } from '../events/Row.js';
import { Card } from '../shell/Card.js';
import { PeriodFields, type WallPeriod } from '../time/PeriodFields.js';
import { addMinutes, minutesBetween } from '../time/wall-clock.js';
import type { Keyed } from './sessions.js';

interface Props {
  /** At least one. */
  value: Keyed<WallPeriod>[];
  onChange: (slots: Keyed<WallPeriod>[]) => void;
}

const following = ({ start, end }: WallPeriod): Keyed<WallPeriod> => ({
  key: randomId(),
  start: end,
  end: addMinutes(end, minutesBetween(start, end)),
});

export function Slots({ value: slots, onChange }: Props): ReactNode {
  return (
    <Card title={t('Slots')} note={t('For the sessions without a fixed time. Those listed first are preferred.')}>
      <div className={classes.halves}>
        {slots.map((slot, place) => (
          <Row
            key={slot.key}
            name={t('Slot {{number}}', { number: place + 1 })}
            onRemove={slots.length > 1 ? () => onChange(slots.toSpliced(place, 1)) : undefined}
          >
            <PeriodFields value={slot} onChange={(period) => onChange(slots.with(place, { ...slot, ...period }))} />
          </Row>
        ))}
      </div>
      <Button
        variant="default"
        mr="auto"
        leftSection={<IconPlus size={16} />}
        onClick={() => onChange([...slots, ...slots.slice(-1).map(following)])}
      >
        {t('Add a slot')}
      </Button>
    </Card>
  );
}
