import { NativeSelect, NumberInput, TagsInput, TextInput } from '@mantine/core';
import { MAX_FILTER_VALUES, type FilterField } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { asSentence } from '../../admin/register/objections.js';
import { kindOf, takesSeveral, valuesIn, type Condition, type Span, type Value } from '../conditions.js';
import { choicesOf } from '../words.js';
import { fieldLabels } from './field-words.js';
import { ColleaguesPicker, HotelsPicker, Picker, RoomsPicker, TypesPicker, type PickerProps } from './Pickers.js';
import { MomentValue, SpanValue } from './TimeValues.js';

const PICKERS: Partial<Record<FilterField, (props: PickerProps) => ReactNode>> = {
  hotelId: HotelsPicker,
  roomId: RoomsPicker,
  typeId: TypesPicker,
  userId: ColleaguesPicker,
};

interface Props {
  row: Condition;
  error: string | undefined;
  onChange: (value: Value) => void;
}

/** The input that suits a row's field and operator. */
export function ValueField({ row: { field, operator, value }, error, onChange }: Props): ReactNode {
  const kind = kindOf(field);
  if (kind === 'period') return <SpanValue value={value as Span} error={error} onChange={onChange} />;
  if (kind === 'time') return <MomentValue value={value as string} error={error} onChange={onChange} />;

  const shared = { 'aria-label': fieldLabels()[field], error };
  const several = takesSeveral(operator);
  const values = valuesIn(value).map(String).filter(Boolean);
  const picking = { ...shared, several, values, onChange: (ids: string[]) => onChange(several ? ids : (ids[0] ?? '')) };
  const Known = operator === 'prefix' ? undefined : PICKERS[field];
  if (Known) return <Known {...picking} />;
  const choices = choicesOf(field);
  if (choices) {
    const options = Object.entries(choices).map(([choice, words]) => ({ value: choice, label: asSentence(words) }));
    return <Picker {...picking} options={options} />;
  }
  if (kind === 'flag') {
    const answers = [
      { value: 'true', label: t('Yes') },
      { value: 'false', label: t('No') },
    ];
    return (
      <NativeSelect
        {...shared}
        data={answers}
        value={values[0]}
        onChange={({ target }) => onChange(target.value === 'true')}
      />
    );
  }
  if (several) {
    const numbersIn = (tags: string[]): number[] => tags.filter((tag) => /^\d{1,9}$/.test(tag)).map(Number);
    return (
      <TagsInput
        {...shared}
        placeholder={kind === 'number' ? t('A number, then Enter') : t('Type, then Enter')}
        splitChars={kind === 'text' ? [] : [',', ' ']}
        maxTags={MAX_FILTER_VALUES}
        value={values}
        onChange={(tags) => onChange(kind === 'number' ? numbersIn(tags) : tags)}
      />
    );
  }
  if (kind === 'number')
    return (
      <NumberInput
        {...shared}
        allowDecimal={false}
        allowNegative={false}
        allowLeadingZeros={false}
        maxLength={9}
        hideControls
        value={value as number | ''}
        onChange={(typed) => onChange(typed === '' ? '' : Number(typed))}
      />
    );
  return <TextInput {...shared} value={value as string} onChange={({ target }) => onChange(target.value)} />;
}
