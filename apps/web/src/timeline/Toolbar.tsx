import { ActionIcon, Button, Popover, SegmentedControl, Select, Skeleton } from '@mantine/core';
import type { RoomView, RoomType } from '@roomlog/contracts';
import { IconCalendar, IconChevronLeft, IconChevronRight } from '@tabler/icons-react';
import { t } from 'i18next';
import { lazy, Suspense, useState, type ReactNode } from 'react';
import type { Day } from '../time/wall-clock.js';
import { useBoard } from './board.js';
import { nameOf, rangeBefore, type View } from './range.js';
import { timelineRoute, type TimelineSearch } from './routes.js';
import classes from './Toolbar.module.css';
import { TravelButton } from './TravelButton.js';

const DayPicker = lazy(async () => ({ default: (await import('./DayPicker.js')).DayPicker }));

interface Props {
  date: Day;
  types: RoomType[];
  typeId: string | undefined;
  rooms: RoomView[];
  roomId: string | undefined;
}

const optionsOf = (all: { id: string; name: string }[]): { value: string; label: string }[] =>
  all.map(({ id, name }) => ({ value: id, label: name }));

export function Toolbar({ date, types, typeId, rooms, roomId }: Props): ReactNode {
  const { range } = useBoard();
  const { view } = range;
  const navigate = timelineRoute.useNavigate();
  const [picking, setPicking] = useState(false);
  const go = (changes: TimelineSearch): void =>
    void navigate({ search: (search) => ({ ...search, ...changes }), resetScroll: false });
  const pick = (day: Day): void => {
    setPicking(false);
    go({ date: day });
  };
  const switchTo = (next: View): void =>
    go({ view: next === 'day' ? undefined : next, room: view === 'month' ? undefined : roomId });
  const [previous, next] = {
    day: [t('Previous day'), t('Next day')],
    week: [t('Previous week'), t('Next week')],
    month: [t('Previous month'), t('Next month')],
  }[view];

  return (
    <div className={classes.toolbar}>
      <div className={classes.dates}>
        <Button variant="default" px="sm" flex="none" onClick={() => go({ date: undefined })}>
          {t('Today')}
        </Button>
        <ActionIcon.Group>
          <ActionIcon variant="default" size={36} aria-label={previous} onClick={() => pick(rangeBefore(range).from)}>
            <IconChevronLeft size={18} />
          </ActionIcon>
          <ActionIcon variant="default" size={36} aria-label={next} onClick={() => pick(range.to)}>
            <IconChevronRight size={18} />
          </ActionIcon>
        </ActionIcon.Group>
        <Popover opened={picking} onChange={setPicking} position="bottom-start" shadow="md" trapFocus returnFocus>
          <Popover.Target>
            <Button
              variant="default"
              px="sm"
              className={classes.date}
              leftSection={<IconCalendar size={18} stroke={1.7} />}
              aria-label={t('{{dates}}: choose a date', { dates: nameOf(range) })}
              onClick={() => setPicking(!picking)}
            >
              {nameOf(range)}
            </Button>
          </Popover.Target>
          <Popover.Dropdown>
            <Suspense fallback={<Skeleton w={260} h={280} />}>
              <DayPicker date={date} onPick={pick} />
            </Suspense>
          </Popover.Dropdown>
        </Popover>
      </div>
      <div className={classes.filters}>
        {view !== 'month' && (
          <Select
            aria-label={t('Room type')}
            data={[{ value: '', label: t('All room types') }, ...optionsOf(types)]}
            value={typeId ?? ''}
            onChange={(type) => go({ type: type || undefined, room: undefined })}
            allowDeselect={false}
          />
        )}
        <Select
          aria-label={t('Room')}
          data={[...(view === 'month' ? [] : [{ value: '', label: t('All rooms') }]), ...optionsOf(rooms)]}
          value={roomId ?? ''}
          onChange={(room) => go({ room: room || undefined })}
          onFocus={({ target }) => rooms.length > 12 && target.select()}
          allowDeselect={false}
          searchable={rooms.length > 12}
          nothingFoundMessage={t('No room has that name')}
          comboboxProps={{ keepMounted: false }}
          limit={100}
        />
      </div>
      <SegmentedControl<View>
        className={classes.views}
        aria-label={t('View')}
        data={[
          { value: 'day', label: t('Day') },
          { value: 'week', label: t('Week') },
          { value: 'month', label: t('Month') },
        ]}
        value={view}
        onChange={switchTo}
      />
      <TravelButton />
    </div>
  );
}
