import { TextInput } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import { isDay } from './wall-clock.js';

interface Props {
  type: 'date' | 'time';
  label: string;
  value: string;
  onChange: (value: string) => void;
  error?: ReactNode;
}

/** What is half typed stays in the field, and is passed on only once it is whole. */
export function TimeField({ type, value, onChange, ...rest }: Props): ReactNode {
  const narrow = useMediaQuery('(width < 30em)', false, { getInitialValueInEffect: false });
  const [typing, setTyping] = useState<string>();
  return (
    <TextInput
      {...rest}
      type={type}
      required
      withAsterisk={false}
      flex={type === 'date' ? (narrow ? '1 1 100%' : '3 1 140px') : '2 1 110px'}
      min={type === 'date' ? '1970-01-02' : undefined}
      max={type === 'date' ? '2999-01-01' : undefined}
      value={typing ?? value}
      onBlur={() => setTyping(undefined)}
      onChange={({ target }) => {
        setTyping(target.value);
        if (target.validity.valid && (type === 'time' || isDay(target.value))) onChange(target.value);
      }}
    />
  );
}
