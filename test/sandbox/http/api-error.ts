export interface FieldError {
  resource: string;
  code: string;
  field?: string;
  message?: string;
}

/** A refusal, sent with GitHub's error body. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly errors?: (FieldError | string)[],
  ) {
    super(message);
  }

  toResponse(): Response {
    const { message, errors, status } = this;
    const body = { message, errors, documentation_url: "https://docs.github.com/rest", status: String(status) };
    return Response.json(body, { status });
  }
}

export function validationFailed(error: FieldError): ApiError {
  return new ApiError(422, "Validation Failed", [error]);
}

export function found<T>(value: T | null | undefined, message = "Not Found"): T {
  if (value === undefined || value === null) throw new ApiError(404, message);
  return value;
}
