import { CloseButton, Loader, TextInput } from '@mantine/core';
import { useDebouncedCallback, useHotkeys } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import { t } from 'i18next';
import { useEffect, useRef, useState, type ReactNode } from 'react';

interface Props {
  value: string;
  busy: boolean;
  onSearch: (text: string) => void;
}

/** Searches at each pause in the typing. */
export function SearchField({ value, busy, onSearch }: Props): ReactNode {
  const [text, setText] = useState(value);
  const input = useRef<HTMLInputElement>(null);
  const sent = useRef(value);
  const send = useDebouncedCallback((typed: string) => onSearch((sent.current = typed.trim())), 200);
  // The URL also changes by the Back button, but its echo of a search must not undo what has been typed since.
  useEffect(() => {
    if (value !== sent.current) setText((sent.current = value));
  }, [value]);
  useHotkeys([['/', () => input.current?.focus()]]);

  function type(typed: string): void {
    setText(typed);
    send(typed);
  }

  function clear(): void {
    type('');
    input.current?.focus();
  }

  return (
    <TextInput
      ref={input}
      role="searchbox"
      enterKeyHint="search"
      size="md"
      flex={1}
      aria-label={t('Search bookings')}
      placeholder={t('Title, customer, phone or confirmation number')}
      styles={{ input: { textOverflow: 'ellipsis' } }}
      leftSection={busy ? <Loader size={16} /> : <IconSearch size={18} />}
      rightSection={text && <CloseButton aria-label={t('Clear the search')} onClick={clear} />}
      maxLength={200}
      autoComplete="off"
      value={text}
      onChange={({ target }) => type(target.value)}
      onKeyDown={({ key }) => key === 'Escape' && clear()}
    />
  );
}
