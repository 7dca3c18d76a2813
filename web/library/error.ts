/** A failure, with the message that the command would print. */
export class IngleError extends Error {
  override readonly name = "IngleError";

  /** @param warnings What was said before it failed. */
  constructor(
    message: string,
    readonly warnings: string[] = [],
  ) {
    super(message);
  }
}
