import { Chip, Group, Input, TagsInput } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { describeAmenity, USUAL_AMENITIES } from '../../rooms/usual-amenities.js';

interface Props {
  value: string[];
  onChange: (amenities: string[]) => void;
  error: ReactNode;
}

const usualOf = (amenity: string): string | undefined =>
  USUAL_AMENITIES.find((usual) => usual.toLowerCase() === amenity.toLowerCase());

export function AmenitiesField({ value, onChange, error }: Props): ReactNode {
  const usual = value.flatMap((amenity) => usualOf(amenity) ?? []);
  const others = value.filter((amenity) => !usualOf(amenity));
  return (
    <>
      <Input.Wrapper label={t('Amenities')} labelElement="div">
        <Chip.Group multiple value={usual} onChange={(chosen) => onChange([...chosen, ...others])}>
          <Group gap={6} mt={4} role="group" aria-label={t('Amenities')}>
            {USUAL_AMENITIES.map((amenity) => (
              <Chip key={amenity} value={amenity} size="sm">
                {describeAmenity(amenity).label}
              </Chip>
            ))}
          </Group>
        </Chip.Group>
      </Input.Wrapper>
      <TagsInput
        label={t('Other amenities')}
        placeholder={t('Type one, then press Enter')}
        value={others}
        onChange={(typed) => onChange([...new Set([...usual, ...typed.map((amenity) => usualOf(amenity) ?? amenity)])])}
        error={error}
      />
    </>
  );
}
