import { Controller, Get, Param } from '@nestjs/common';
import { ApiResponse } from '@nestjs/swagger';
import { anyAnswer, id } from '@roomlog/contracts';
import { Access, TheCall, type Call } from '../access/access.js';
import { Gives, MayPend, Refuses } from '../http/openapi.js';
import { Undecided } from '../http/problem.js';
import { Queue } from '../queue/queue.js';
import { Answers } from './answers.js';
import { Replies, type AnswerBody } from './replies.js';

@Controller('requests')
export class RequestsController {
  constructor(
    private readonly answers: Answers,
    private readonly replies: Replies,
    private readonly queue: Queue,
  ) {}

  @Get(':id')
  @Access('signed-in')
  @Gives(
    "The answer to one's own earlier write, with the status that it would have had: 202 until it is decided",
    anyAnswer,
  )
  @ApiResponse({ status: 201, description: 'The write created something.', standardSchema: anyAnswer })
  @MayPend()
  @Refuses(410, 412, 413, 422)
  async getAnswer(@TheCall() call: Call, @Param('id', { schema: id }) requestId: string): Promise<AnswerBody> {
    const answer = await this.answers.find(requestId);
    const isAnswered = answer?.command.actor === call.caller.id;
    const instead = await this.queue.statusOf(requestId, call.caller, isAnswered);
    if (instead || !isAnswered) throw instead ?? new Undecided(requestId);
    const { type } = answer.command.request;
    if (/^(Book|Create|Add|Subscribe|ListVisitor|ReportFault|NoteSheet)/.test(type)) void call.reply.status(201);
    return this.replies.to(answer, call);
  }
}
