import { Button, NativeSelect, Text, TextInput } from '@mantine/core';
import type { BlockedDate, Hotel, RoomView } from '@roomlog/contracts';
import { IconCopy } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { EquipmentField } from '../booking/EquipmentField.js';
import { layoutsOf } from '../booking/seating.js';
import { seatsOf } from '../rooms/seats.js';
import { PeriodFields } from '../time/PeriodFields.js';
import { ZoneNote } from '../time/ZoneNote.js';
import { Obstacle } from './EventRefused.js';
import classes from './events.module.css';
import type { Part } from './parts.js';
import { Row } from './Row.js';
import { SeatingFields } from './SeatingFields.js';

interface Props {
  number: number;
  part: Part;
  hotels: readonly Hotel[];
  /** Those of the part's hotel. */
  rooms: readonly RoomView[];
  obstacle: BlockedDate | undefined;
  onChange: (changes: Partial<Part>) => void;
  onRepeat: () => void;
  onRemove: (() => void) | undefined;
}

export function PartFields({ number, part, hotels, rooms, obstacle, onChange, onRepeat, onRemove }: Props): ReactNode {
  const { hotelId, roomId, start, end } = part;
  const room = rooms.find(({ id }) => id === roomId);

  function chooseRoom(id: string): void {
    const keepsLayout = part.layout && rooms.find((each) => each.id === id)?.layouts?.[part.layout];
    onChange({ roomId: id, layout: keepsLayout ? part.layout : '' });
  }

  const repeat = (
    <Button variant="subtle" size="compact-sm" fw={500} px={4} leftSection={<IconCopy size={16} />} onClick={onRepeat}>
      {t('Copy to the next day')}
    </Button>
  );
  const zone = (
    <Text size="xs" c="dimmed">
      <ZoneNote timeZone={hotels.find(({ id }) => id === hotelId)?.timeZone} />
    </Text>
  );
  return (
    <Row
      name={t('Part {{number}}', { number })}
      fault={obstacle && <Obstacle date={obstacle} />}
      actions={repeat}
      onRemove={onRemove}
    >
      <div className={classes.halves}>
        <div className={classes.fields}>
          {hotels.length > 1 && (
            <NativeSelect
              label={t('Hotel')}
              data={hotels.map(({ id, name }) => ({ value: id, label: name }))}
              value={hotelId}
              onChange={({ target }) => onChange({ hotelId: target.value, roomId: '', layout: '', equipment: [] })}
            />
          )}
          <NativeSelect
            label={t('Room')}
            required
            withAsterisk={false}
            data={[
              { value: '', label: t('Choose a room') },
              ...rooms.map((each) => ({ value: each.id, label: `${each.name} · ${seatsOf(each)}` })),
            ]}
            value={roomId}
            onChange={({ target }) => chooseRoom(target.value)}
          />
        </div>
        <PeriodFields value={{ start, end }} onChange={onChange} note={zone} />
        <TextInput
          label={t('Title')}
          placeholder={t("The event's name")}
          maxLength={500}
          autoComplete="off"
          value={part.title}
          onChange={({ target }) => onChange({ title: target.value })}
        />
        <SeatingFields value={part} layouts={room ? layoutsOf(room) : []} onChange={onChange} />
      </div>
      <EquipmentField
        hotelId={hotelId}
        period={start < end ? { start, end } : undefined}
        value={part.equipment}
        onChange={(equipment) => onChange({ equipment })}
      />
    </Row>
  );
}
