import { Button, Group, Paper, Stack, Text, TextInput } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { IconArchive, IconPencil, IconPlus, IconSearch, type Icon } from '@tabler/icons-react';
import type { UseQueryResult } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { Empty, Loaded } from '../../shell/states.js';
import { Dialog } from '../../shell/Dialog.js';
import type { Ending } from './EntryForm.js';
import { EntryTable, RowAction, type Column, type Entry } from './EntryTable.js';
import { Retirement, retiring, type RetirementRules } from './Retirement.js';
import { matching } from './search.js';

interface Props<Item> {
  query: UseQueryResult<Item[]>;
  icon: Icon;
  words: { about: string; search: string; add: string; none: string };
  columns: Column<Item>[];
  /** What a search looks at, beside the name and the id. */
  keywords?: (item: Item) => string[];
  mayAdd: boolean;
  mayEdit?: (item: Item) => boolean;
  /** For a new entry, there is no item. */
  form: (item: Item | undefined, ending: Ending<Item>) => ReactNode;
  retirement: RetirementRules<Item>;
  actions?: (item: Item) => ReactNode;
  exportMenu?: ReactNode;
}

type Task<Item> = { kind: 'edit'; item?: Item } | { kind: 'retire'; item: Item };

/** A searchable list, with dialogs that add, edit and retire its entries. */
export function Register<Item extends Entry>(props: Props<Item>): ReactNode {
  const { query, icon, words, columns, keywords, mayAdd, mayEdit = () => true, form, retirement, actions } = props;
  const wordsFor = retirement.words ?? retiring;
  const [search, setSearch] = useState('');
  // The task outlasts `opened`, so that a dialog keeps its content while it fades.
  const [task, setTask] = useState<Task<Item> & { key: number }>({ kind: 'edit', key: 0 });
  const [opened, setOpened] = useState(false);
  const close = (): void => setOpened(false);
  function begin(next: Task<Item>): void {
    setTask({ ...next, key: task.key + 1 });
    setOpened(true);
  }
  function finish(message: string): void {
    close();
    notifications.show({ message, role: 'status' });
  }

  const actionsOf = (item: Item): ReactNode => (
    <>
      {actions?.(item)}
      {mayEdit(item) && (
        <RowAction icon={IconPencil} label={editing(item)} onClick={() => begin({ kind: 'edit', item })} />
      )}
      {retirement.allowed(item) && (
        <RowAction
          icon={IconArchive}
          label={wordsFor(item.name).action}
          onClick={() => begin({ kind: 'retire', item })}
        />
      )}
    </>
  );

  function list(items: Item[]): ReactNode {
    const found = matching(items, search, keywords);
    if (items.length === 0) return <Empty icon={icon} title={words.none} />;
    if (found.length === 0) return <Empty icon={IconSearch} title={t('Nothing matches your search')} />;
    return <EntryTable key={search} items={found} columns={columns} actions={actionsOf} />;
  }

  const title = task.kind === 'retire' ? wordsFor(task.item.name).question : task.item ? editing(task.item) : words.add;
  return (
    <Stack>
      <Text c="dimmed" size="sm">
        {words.about}
      </Text>
      <Group wrap="nowrap" gap="xs">
        <TextInput
          type="search"
          aria-label={words.search}
          placeholder={words.search}
          leftSection={<IconSearch size={16} />}
          value={search}
          onChange={(event) => setSearch(event.target.value)}
          flex="0 1 320px"
          me="auto"
        />
        {props.exportMenu}
        {mayAdd && (
          <Button leftSection={<IconPlus size={16} />} flex="none" onClick={() => begin({ kind: 'edit' })}>
            {words.add}
          </Button>
        )}
      </Group>
      <Loaded query={query}>{(items) => <Paper withBorder>{list(items)}</Paper>}</Loaded>
      <Dialog opened={opened} onClose={close} title={title}>
        <div key={task.key}>
          {task.kind === 'retire' ? (
            <Retirement
              item={task.item}
              rules={retirement}
              onCancel={close}
              onDone={({ name }) => finish(wordsFor(name).done)}
            />
          ) : (
            form(task.item, { onCancel: close, onDone: ({ name }) => finish(t('{{name}} is saved.', { name })) })
          )}
        </div>
      </Dialog>
    </Stack>
  );
}

const editing = ({ name }: Entry): string => t('Edit {{name}}', { name });
