import { Chip, Fieldset, Group, Input, NumberInput } from '@mantine/core';
import { LAYOUTS } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { layoutLabel } from '../../rooms/layouts.js';
import { BufferFields, WHOLE_NUMBER, type InputProps } from './BufferFields.js';
import type { RoomValues } from './room-values.js';

interface Props {
  room: RoomValues;
  inputFor: (path: string, options?: { type: 'checkbox' }) => InputProps;
}

export function LayoutsField({ room, inputFor }: Props): ReactNode {
  return (
    <>
      <Input.Wrapper
        label={t('Layouts')}
        labelElement="div"
        description={t("Each has its own seats. Leave its set-up and tear-down empty to keep the room's.")}
      >
        <Group gap={6} mt={6} role="group" aria-label={t('Layouts')}>
          {LAYOUTS.map((name) => {
            const { checked, onChange } = inputFor(`layouts.${name}.offered`, { type: 'checkbox' });
            return (
              <Chip key={name} size="sm" checked={checked} onChange={onChange}>
                {layoutLabel(name)}
              </Chip>
            );
          })}
        </Group>
      </Input.Wrapper>
      {LAYOUTS.filter((name) => room.layouts[name].offered).map((name) => (
        <Fieldset key={name} legend={layoutLabel(name)} p="sm" pt={4}>
          <Group gap="xs" align="flex-start" wrap="nowrap">
            <NumberInput label={t('Seats')} {...WHOLE_NUMBER} {...inputFor(`layouts.${name}.capacity`)} />
            <BufferFields inputFor={(field) => inputFor(`layouts.${name}.${field}`)} otherwise={room} />
          </Group>
        </Fieldset>
      ))}
    </>
  );
}
