import type { Readable } from 'node:stream';
import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { AUDIT_SHEET, auditRowsOf } from '@roomlog/audit';
import { auditEntry, auditExportQuery, auditPeopleQuery, auditQuery, pageOf, person } from '@roomlog/contracts';
import type { AuditEntry, AuditExportQuery, AuditPeopleQuery, AuditQuery, Page, Person } from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { DirectoryView } from '../directory/directory-view.js';
import { AUDIT_WORKBOOK } from '../exports/audit-workbook.js';
import { download, SHEET_TYPES, sheetFile } from '../exports/download.js';
import { mapPages } from '../exports/every-page.js';
import { Gives, Sends } from '../http/openapi.js';
import { cursorAt, startKeyIn } from '../http/paging.js';
import { invalid } from '../http/problem.js';
import type { Place } from './audit-index.js';
import { AuditTrail, type Placed } from './audit-trail.js';

/** Of one entry in a page. A series can have a thousand. */
const MOST_SUBJECTS = 20;
const MOST_PEOPLE = 50;

const JSON_LINES = 'application/jsonl';

async function* linesOf(chunks: AsyncIterable<Placed[]>): AsyncIterable<string> {
  for await (const chunk of chunks) yield chunk.map(({ view }) => `${JSON.stringify(view)}\n`).join('');
}

@ApiTags('Audit')
@Controller('audit')
export class AuditController {
  constructor(
    private readonly trail: AuditTrail,
    private readonly directory: DirectoryView,
  ) {}

  @Get()
  @Access('audit')
  @Gives('Who asked for what, and what came of it, newest first', pageOf(auditEntry))
  async listAudit(
    @TheCall() { caller }: Call,
    @Query({ schema: auditQuery }) query: AuditQuery,
  ): Promise<Page<AuditEntry>> {
    const found: Placed[] = [];
    for await (const chunk of await this.trail.read(caller, query, {
      after: placeIn(query),
      mostSubjects: MOST_SUBJECTS,
    })) {
      if (found.push(...chunk) > query.limit) break;
    }
    const last = found.length > query.limit ? found[query.limit - 1]?.place : undefined;
    return {
      items: found.slice(0, query.limit).map(({ view }) => view),
      next: last ? cursorAt({ start: last.at, id: String(last.decision) }) : null,
    };
  }

  @Get('export')
  @Access('audit')
  @Sends(200, ...SHEET_TYPES, JSON_LINES)
  @Gives('All the entries that match, as CSV, xlsx or JSON Lines, newest first')
  async exportAudit(
    @TheCall() { caller, reply }: Call,
    @Query({ schema: auditExportQuery }) query: AuditExportQuery,
  ): Promise<Readable> {
    const chunks = await this.trail.read(caller, query);
    const { format, separator } = query;
    if (format === 'jsonl') {
      const file = { type: `${JSON_LINES}; charset=utf-8`, extension: format, content: linesOf(chunks) };
      return download(reply, ['audit'], file);
    }
    const rows = mapPages(chunks, (chunk) => chunk.flatMap(({ view }) => auditRowsOf(view)));
    const sheet = format === 'xlsx' ? AUDIT_WORKBOOK : AUDIT_SHEET;
    return download(reply, ['audit'], sheetFile(sheet, rows, { format, separator }));
  }

  @Get('people')
  @Access('audit')
  @Gives(`Up to ${MOST_PEOPLE} users to filter by, retired ones too, whose names hold a text`, pageOf(person))
  listAuditedPeople(
    @TheCall() { caller }: Call,
    @Query({ schema: auditPeopleQuery }) { q }: AuditPeopleQuery,
  ): Page<Person> {
    const isAudited = ({ hotelId }: { hotelId?: string }): boolean => !hotelId || caller.may('audit', hotelId);
    const items = [...this.directory.state.users.values()]
      .filter(({ roles }) => caller.may('audit', undefined) || roles.some(isAudited))
      .map(({ id }) => this.directory.nameOf(id))
      .filter(({ id, name }) => id === q || name.toLowerCase().includes(q.toLowerCase()))
      .toSorted((a, b) => a.name.localeCompare(b.name));
    return { items: items.slice(0, MOST_PEOPLE), next: null };
  }
}

function placeIn(query: AuditQuery): Place | undefined {
  const key = startKeyIn(query);
  if (key && !/^\d+$/.test(key.id))
    throw invalid({ field: 'cursor', message: 'must be the "next" of an earlier page' });
  return key && { at: key.start, decision: Number(key.id) };
}
