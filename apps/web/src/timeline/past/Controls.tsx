import { ActionIcon, Button, Slider, Text } from '@mantine/core';
import { IconHistoryToggle, IconPlayerSkipBack, IconPlayerSkipForward } from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { useHotel } from '../../hotels/hotels.js';
import { TimeField } from '../../time/TimeField.js';
import { clockOf, dayOf, formatMoment, nowAt } from '../../time/wall-clock.js';
import { instantOf, type Moment } from './moments.js';
import classes from './Past.module.css';
import { WhatChanged } from './WhatChanged.js';

/** More would run into each other. */
const MOST_MARKS = 60;

interface Props {
  instant: number;
  /** Without them, it is still loading. */
  moments: readonly Moment[] | undefined;
  goTo: (asOf: string) => void;
}

/** The slider has a stop for each change, and one before the first. */
export function Controls({ instant, moments, goTo }: Props): ReactNode {
  const { timeZone } = useHotel();
  const wall = nowAt(timeZone, instant);
  const count = moments?.length ?? 0;
  const stop = (moments?.findLastIndex((moment) => moment.instant <= instant) ?? -1) + 1;

  function stopAt(wanted: number): void {
    const [first] = moments ?? [];
    if (!first || wanted === stop || wanted < 0 || wanted > count) return;
    goTo(new Date(moments?.[wanted - 1]?.instant ?? first.instant - 1).toISOString());
  }
  const enter = (time: string): void => goTo(instantOf(time, timeZone) > Date.now() ? new Date().toISOString() : time);
  // Not `disabled`, which would drop the keyboard's focus at either end.
  const stepper = (to: number, label: string, icon: ReactNode): ReactNode => {
    const off = to < 0 || to > count || undefined;
    return (
      <ActionIcon
        variant="default"
        size={36}
        aria-label={label}
        title={label}
        aria-disabled={off}
        data-disabled={off}
        onClick={() => stopAt(to)}
      >
        {icon}
      </ActionIcon>
    );
  };

  return (
    <section className={classes.panel} aria-label={t('Time travel')}>
      <div className={classes.banner}>
        <IconHistoryToggle size={22} aria-hidden />
        <div className={classes.words}>
          <Text fw={650}>{t('You are looking at the past: {{moment}}', { moment: formatMoment(wall) })}</Text>
          <Text size="sm">{t('Nothing can be changed here. Rooms and their rules are drawn as they are today.')}</Text>
        </div>
        <Button
          className={classes.back}
          renderRoot={(props) => <Link from="/" search={(search) => ({ ...search, asOf: undefined })} {...props} />}
        >
          {t('Back to now')}
        </Button>
      </div>
      <div className={classes.travel}>
        <div className={classes.stops}>
          {stepper(stop - 1, t('Previous change'), <IconPlayerSkipBack size={16} />)}
          <Slider
            flex={1}
            color="orange.8"
            thumbSize={20}
            min={0}
            max={Math.max(count, 1)}
            value={stop}
            onChange={stopAt}
            disabled={count === 0}
            label={null}
            marks={count <= MOST_MARKS ? moments?.map((_, index) => ({ value: index + 1 })) : undefined}
            thumbLabel={t('Moment')}
            thumbValueText={formatMoment(wall)}
          />
          {stepper(stop + 1, t('Next change'), <IconPlayerSkipForward size={16} />)}
        </div>
        <div className={classes.story} role="status">
          {moments && <WhatChanged moment={moments[stop - 1]} number={stop} total={count} />}
        </div>
        <div className={classes.fields}>
          <TimeField
            type="date"
            label={t('As it stood on')}
            value={dayOf(wall)}
            onChange={(day) => enter(`${day}T${clockOf(wall)}`)}
          />
          <TimeField
            type="time"
            label={t('At')}
            value={clockOf(wall)}
            onChange={(clock) => enter(`${dayOf(wall)}T${clock}`)}
          />
        </div>
      </div>
    </section>
  );
}
