import { Readable } from 'node:stream';
import { Controller, Post, Query } from '@nestjs/common';
import { ApiBody, ApiConsumes, ApiResponse, ApiTags } from '@nestjs/swagger';
import { IMPORT_LINES_TYPE, IMPORT_TYPES, importQuery, MAX_IMPORT_MEBIBYTES } from '@roomlog/contracts';
import type { ImportQuery } from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { DirectoryView } from '../directory/directory-view.js';
import { Lookup } from '../directory/lookup.js';
import { BYTES, Gives } from '../http/openapi.js';
import { Problem } from '../http/problem.js';
import { readUpload } from '../http/upload.js';
import { Link } from '../link/link.js';
import { Positions } from '../replica/positions.js';
import { notFound, problemOf } from '../requests/refusals.js';
import { asLines, asWhole } from './answer-forms.js';
import { optionsOf, type ImportOptions } from './import-options.js';
import { Importer } from './importer.js';

const ANSWERS = {
  'application/json': { schema: { $ref: '#/components/schemas/ImportReport' } },
  [IMPORT_LINES_TYPE]: {},
};

/** Browsers and programs call a table all sorts of things, so only what cannot be a file is refused. */
function typeOf({ headers }: Call): string {
  const [type = ''] = (headers['content-type'] ?? '').toLowerCase().split(/[\s;]/);
  if (type !== 'application/json' && !type.startsWith('multipart/')) return type;
  const detail = `Send the file itself as the body, as one of: ${Object.values(IMPORT_TYPES).join(', ')}.`;
  throw new Problem(415, 'unsupported-media-type', detail);
}

@ApiTags('Import and export')
@Controller('imports')
export class ImportsController {
  constructor(
    private readonly importer: Importer,
    private readonly lookup: Lookup,
    private readonly directory: DirectoryView,
    private readonly link: Link,
    private readonly positions: Positions,
  ) {}

  @Post()
  @Access('manage')
  @Gives('Book the rows of an iCalendar, CSV or xlsx file, in its order. None is booked twice')
  @ApiResponse({ status: 200, description: 'The report: whole, or in lines as the work goes on.', content: ANSWERS })
  @ApiConsumes(...Object.values(IMPORT_TYPES))
  @ApiBody({ schema: BYTES })
  async importFile(@TheCall() call: Call, @Query({ schema: importQuery }) query: ImportQuery): Promise<Readable> {
    const { caller, reply, socket } = call;
    const options = await this.#optionsOf(query, call);
    this.link.requireUp('and cannot import');
    const upload = { type: typeOf(call), bytes: await readUpload(call.raw, 'A file', MAX_IMPORT_MEBIBYTES) };

    // The connection may be silent for minutes, through no fault of the caller's.
    const { timeout = 0 } = socket;
    socket.setTimeout(0);
    try {
      const begun = await this.importer.begin(upload, options, caller.id);
      if (call.headers.accept?.includes(IMPORT_LINES_TYPE)) {
        void reply.type(IMPORT_LINES_TYPE).header('x-accel-buffering', 'no');
        return Readable.from(
          asLines(begun, () => this.positions.current()),
          { objectMode: false },
        );
      }
      const pieces = await asWhole(begun, () => socket.writable);
      void reply.type('application/json; charset=utf-8');
      return Readable.from(pieces, { objectMode: false });
    } finally {
      socket.setTimeout(timeout);
    }
  }

  async #optionsOf(query: ImportQuery, { caller }: Call): Promise<ImportOptions> {
    const hotel = await this.lookup.hotel(query.hotelId, caller, 'manage');
    if (hotel.retired) throw problemOf({ reason: 'retired', subject: 'hotel', id: hotel.id });
    const options = optionsOf(query, hotel);
    const named = [options.roomId, ...options.rooms.values()].filter((id) => typeof id === 'string');
    const isForeign = (id: string): boolean => this.directory.state.rooms.get(id)?.hotelId !== hotel.id;
    if (named.some(isForeign)) await this.positions.catchUp();
    const foreign = named.find(isForeign);
    if (foreign) throw notFound('room', foreign);
    return options;
  }
}
