openapi: 3.1.0
info:
  title: Calibrant
  summary: Live online calibration of pretest items for computerized adaptive testing.
  description: 'Send a key as `Authorization: Bearer KEY`. Lists come in pages of `limit` (1,000 by default):
    pass a

    reply''s `next` back as `after` until it is null. Input that a route doesn''t take gets a 422 that

    names it: an unknown JSON field and, on a write, an unknown or repeated query parameter or form field.


    ## Errors


    Every error is `application/problem+json` (RFC 9457), with a stable `code` and a `detail` that names

    the cause. A 4xx stores nothing. After a 5xx or a time-out, repeat the request. All are safe to repeat

    except `POST /v1/keys`, which would make a second key.


    | Status | Main codes |

    | --- | --- |

    | 400 | `invalid_http` |

    | 401 | `missing_key`, `invalid_key` |

    | 403 | `admin_only`, `not_for_viewers`, `other_calibration` |

    | 404 | `calibration_not_found`, `examinee_not_found`, `item_not_found`, `response_not_found`, `correction_not_found`,
    `key_not_found`, `not_assigned`, `no_such_route` |

    | 409, on calibrations | `calibration_exists`, `calibration_open` |

    | 409, on examinees | `evidence_differs`, `answer_differs`, `person_differs`, `turns_differ`, `load_interrupted`
    |

    | 409, on items | `item_exists`, `wrong_status`, `item_flagged`, `no_estimate`, `no_criteria`, `target_reached`,
    `decision_needed`, `not_miskeyed`, `estimate_lags` |

    | 409, on corrections | `mixed_keys`, `several_distractors`, `no_options`, `key_corrected`, `score_pending`,
    `changed_since`, `erasure_is_final` |

    | 413 | `body_too_large`, `file_too_large` |

    | 422 | `invalid_request`, `fixed_setting`, `fixed_field`, `unknown_item`, `unknown_option`, `repeated_item`,
    `missing_se`, `unsupported_model`, `ungivable_item`, `ungivable_set`, `too_many_items`, `too_many_updates`,
    `bank_off_scale` |

    | 422, on files | `bad_file`, `scale_mismatch`, `ambiguous_column`, `similar_ids`, `cell_too_long`,
    `mixed_models`, `not_rasch` |

    | 431 | `headers_too_large` |

    | 500 | `internal_error` |

    | 503, with `Retry-After` | `overloaded`, `timed_out`, `request_unfinished`, `database_unavailable`,
    `starting`, `set_aside`, `stuck`, `erasure_unfinished` |


    ## Limits


    The schemas below give the limits of each field. An id has 1 to 128 printable characters in any

    script, holds no `/`, is not `.` or `..`, and is percent-encoded in paths. Text is stored with composed

    accents (NFC).


    | Of requests | At most |

    | --- | --- |

    | The URL and headers together | 64 KB |

    | A JSON body | 2 MB on the examinee routes and 32 MB elsewhere, nested 200 deep |

    | Objects and lists in a JSON body | 20,000 on the examinee routes, 500,000 elsewhere |

    | Fields in one JSON object | 1,000 on the examinee routes, 100,000 elsewhere |

    | Items in a calibration | 50,000 operational and 50,000 pretest |

    | Provisional evidence for one examinee | 500 times |

    | Requests waiting for one calibration on one replica | 2,000 (`CALIBRANT_QUEUE_LIMIT`) |

    | Waiting for a commit | 5 seconds for an examinee''s request, 120 for an admin''s |

    | Sending a request | 30 seconds (`CALIBRANT_REQUEST_SECONDS`), and a second more for every 4 KB of
    body |

    | Silence on a connection | The same 30 seconds when it is new, and 75 between requests |

    | Pipelined requests waiting on one connection | 1,000 |

    | Open connections | 10,000, or 256 fewer than `ulimit -Hn` if that is lower. Past that, the longest
    silent are closed, and `too_many_connections` is logged. |


    The service speaks HTTP/1.1, and ignores an offer to upgrade to HTTP/2.


    Some limits on a file grow with its size as sent, so that a small file can''t unpack to a great deal

    of work. An upload may be 32 MB, so gzip a larger one.


    | Of files | An item file | An uploaded response file |

    | --- | --- | --- |

    | Content | 50,000 items, with 500,000 enemies between them | 5 million responses, 500,000 examinees
    |

    | Unpacked size | 16 MB plus 100 times its size, up to 128 MB | 16 MB plus 200 times its size, up
    to 512 MB |

    | Rows, counting empty ones | 200,000 | 1 million plus 5 for each byte, up to 10 million |

    | Columns | 1,000, of which a bank keeps 100 as `extra` | 100,000 |

    | Cells or JSON values | 1 million plus 5 for each byte, up to 5 million | 5 million plus 200 for
    each byte, up to 500 million |

    | XML elements | 750,000 plus 2 for each byte, up to 10 million | The same, up to 20 million |


    A workbook may have 100 sheets, 66,000 styles and 10,000 parts. A text file may have 16 MB in a line

    and a million characters in a cell. A JSON file may have 400,000 objects and lists. XML may be 64
    levels

    deep, with 262,144 characters in a tag or a text, and may not have a DTD.

    '
  version: 0.1.0
paths:
  /v1/calibrations/{calibration_id}/examinees/{examinee_id}/responses/{item_id}:
    put:
      tags:
      - examinees
      summary: Send Answer
      description: Store a pretest answer and get the next item. Safe to repeat; a different body gets
        409.
      operationId: send_answer
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      - name: examinee_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Examinee Id
      - name: item_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Item Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Answer'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ExamineeState'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/calibrations/{calibration_id}/examinees/{examinee_id}:
    put:
      tags:
      - examinees
      summary: Send Examinee
      description: 'Store an examinee''s evidence and get their first item.


        Safe to repeat. A different body gets 409, unless the evidence so far is provisional.'
      operationId: send_examinee
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      - name: examinee_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Examinee Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Arrival'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ExamineeState'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    get:
      tags:
      - examinees
      summary: Read Examinee
      description: The examinee's present state.
      operationId: read_examinee
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      - name: examinee_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Examinee Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ExamineeState'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/calibrations:
    post:
      tags:
      - calibrations
      summary: Create Calibration
      description: Create a calibration. A repeat gives 200; another with that id, 409.
      operationId: create_calibration
      security:
      - key: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CalibrationCreate'
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CalibrationState'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '200':
          description: It already exists.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CalibrationState'
    get:
      tags:
      - calibrations
      summary: List Calibrations
      description: The calibrations that this key may see, in the order of their ids.
      operationId: list_calibrations
      security:
      - key: []
      parameters:
      - name: after
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 128
            pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - type: 'null'
          description: The `next` of the page before.
          title: After
        description: The `next` of the page before.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 10000
          minimum: 1
          description: The most entries to send.
          default: 1000
          title: Limit
        description: The most entries to send.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CalibrationPage'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/calibrations/{calibration_id}:
    get:
      tags:
      - calibrations
      summary: Read Calibration
      description: The settings, the counts of examinees and items, and the learned populations.
      operationId: read_calibration
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CalibrationState'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      tags:
      - calibrations
      summary: Change Calibration
      description: Change the settings sent, `closed` among them. A fixed one is refused with the reason.
      operationId: change_calibration
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SettingsChange'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CalibrationState'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      tags:
      - calibrations
      summary: Delete Calibration
      description: Delete a calibration that is closed or has had no examinee, for good, and free its
        id.
      operationId: delete_calibration
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      - name: note
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 2000
            pattern: ^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]*$
          - type: 'null'
          description: Why, for the history.
          title: Note
        description: Why, for the history.
      responses:
        '204':
          description: Successful Response
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '202':
          description: It is deleted, and its rows are still being removed.
  /v1/calibrations/{calibration_id}/bank:
    get:
      tags:
      - calibrations
      summary: List Bank
      description: The operational items as they now stand, with any drift.
      operationId: list_bank
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      - name: after
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 128
            pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - type: 'null'
          description: The `next` of the page before.
          title: After
        description: The `next` of the page before.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 10000
          minimum: 1
          description: The most entries to send.
          default: 1000
          title: Limit
        description: The most entries to send.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BankPage'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      tags:
      - calibrations
      summary: Revise Bank
      description: Add, change or remove items. Examinees who have arrived keep the old parameters.
      operationId: revise_bank
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      - name: dry_run
        in: query
        required: false
        schema:
          type: boolean
          description: Say what would change, and change nothing.
          default: false
          title: Dry Run
        description: Say what would change, and change nothing.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BankRevision'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BankRevisionAccepted'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/calibrations/{calibration_id}/bank/{item_id}:
    get:
      tags:
      - calibrations
      summary: Read Bank Item
      description: One operational item, with any drift.
      operationId: read_bank_item
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      - name: item_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Item Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BankItem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/calibrations/{calibration_id}/bank/recalibrations:
    post:
      tags:
      - calibrations
      summary: Recalibrate
      description: Take items out of the bank and put them in the field, with no responses. Safe to repeat.
      operationId: recalibrate
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      - name: dry_run
        in: query
        required: false
        schema:
          type: boolean
          description: Say what would change, and change nothing.
          default: false
          title: Dry Run
        description: Say what would change, and change nothing.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Recalibration'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SentBack'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/calibrations/{calibration_id}/corrections/rescore:
    post:
      tags:
      - corrections
      summary: Rescore Item
      description: Change the scores that count for one item. The scores as sent are kept too.
      operationId: rescore_item
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      - name: dry_run
        in: query
        required: false
        schema:
          type: boolean
          description: Say what would change, and change nothing.
          default: false
          title: Dry Run
        description: Say what would change, and change nothing.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Rescore'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Correction'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/calibrations/{calibration_id}/corrections/void:
    post:
      tags:
      - corrections
      summary: Void Examinees
      description: Stop counting these examinees' pretest responses, which stay stored.
      operationId: void_examinees
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      - name: dry_run
        in: query
        required: false
        schema:
          type: boolean
          description: Say what would change, and change nothing.
          default: false
          title: Dry Run
        description: Say what would change, and change nothing.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Examinees'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Correction'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/calibrations/{calibration_id}/corrections/rapid-guesses:
    post:
      tags:
      - corrections
      summary: Leave Out Rapid Guesses
      description: Stop counting responses, past and future, that took less than this.
      operationId: leave_out_rapid_guesses
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      - name: dry_run
        in: query
        required: false
        schema:
          type: boolean
          description: Say what would change, and change nothing.
          default: false
          title: Dry Run
        description: Say what would change, and change nothing.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RapidGuesses'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Correction'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/calibrations/{calibration_id}/corrections/erase:
    post:
      tags:
      - corrections
      summary: Erase Examinees
      description: Delete these examinees' evidence and responses for good.
      operationId: erase_examinees
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      - name: dry_run
        in: query
        required: false
        schema:
          type: boolean
          description: Say what would change, and change nothing.
          default: false
          title: Dry Run
        description: Say what would change, and change nothing.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Examinees'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Erasure'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/erasures:
    post:
      tags:
      - corrections
      summary: Erase Person
      description: Delete every test taken under this `person_id`, in all calibrations, for good.
      operationId: erase_person
      security:
      - key: []
      parameters:
      - name: dry_run
        in: query
        required: false
        schema:
          type: boolean
          description: Say what would change, and change nothing.
          default: false
          title: Dry Run
        description: Say what would change, and change nothing.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Person'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Erasure'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/calibrations/{calibration_id}/corrections:
    get:
      tags:
      - corrections
      summary: List Corrections
      description: Every correction, oldest first, and whether it has been undone.
      operationId: list_corrections
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CorrectionList'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/calibrations/{calibration_id}/corrections/{correction_id}:
    delete:
      tags:
      - corrections
      summary: Undo Correction
      description: Make responses count as if this correction had never been made. A repeat changes nothing.
      operationId: undo_correction
      security:
      - key: []
      parameters:
      - name: correction_id
        in: path
        required: true
        schema:
          type: integer
          maximum: 4611686018427387904
          minimum: 0
          description: The `id` in the reply to a correction or revision.
          title: Correction Id
        description: The `id` in the reply to a correction or revision.
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      - name: note
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 2000
            pattern: ^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]*$
          - type: 'null'
          description: Why, for the history.
          title: Note
        description: Why, for the history.
      - name: dry_run
        in: query
        required: false
        schema:
          type: boolean
          description: Say what would change, and change nothing.
          default: false
          title: Dry Run
        description: Say what would change, and change nothing.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Correction'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/calibrations/{calibration_id}/events:
    get:
      tags:
      - events
      summary: List Events
      description: What happened, when, by whom and why, oldest first. Poll it with the last `next`.
      operationId: list_events
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      - name: item
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 128
            pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - type: 'null'
          description: Only this pretest or operational item's.
          title: Item
        description: Only this pretest or operational item's.
      - name: after
        in: query
        required: false
        schema:
          type: integer
          minimum: 0
          exclusiveMaximum: 9007199254740992
          description: The `next` of the page before.
          default: 0
          title: After
        description: The `next` of the page before.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 10000
          minimum: 1
          description: The most entries to send.
          default: 1000
          title: Limit
        description: The most entries to send.
      - name: newest_first
        in: query
        required: false
        schema:
          type: boolean
          description: Go back in time. `after` then gives older events.
          default: false
          title: Newest First
        description: Go back in time. `after` then gives older events.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EventPage'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/files/calibrations:
    post:
      tags:
      - files
      summary: Create Calibration From Files
      description: Create a calibration from files. A repeat gives 200; another with that id, 409.
      operationId: create_calibration_from_files
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Body_create_calibration_from_files'
        required: true
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CalibrationState'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '200':
          description: It already exists.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CalibrationState'
      security:
      - key: []
  /v1/files/inspect:
    post:
      tags:
      - files
      summary: Inspect File
      description: How a file would be read, and what would be left out. Nothing is stored.
      operationId: inspect_file
      security:
      - key: []
      parameters:
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 10000
          minimum: 1
          description: The most entries to send.
          default: 100
          title: Limit
        description: The most entries to send.
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Body_inspect_file'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Inspection'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/files/outline:
    post:
      tags:
      - files
      summary: Outline File
      description: A file's columns and what each is read as, even if it would be refused. Nothing is
        stored.
      operationId: outline_file
      requestBody:
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Body_outline_file'
        required: true
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Outline'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - key: []
  /v1/calibrations/{calibration_id}/files/items:
    post:
      tags:
      - files
      summary: Upload Items
      description: Add the pretest items in a file. Safe to repeat.
      operationId: upload_items
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      - name: dry_run
        in: query
        required: false
        schema:
          type: boolean
          description: Say what would change, and change nothing.
          default: false
          title: Dry Run
        description: Say what would change, and change nothing.
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Body_upload_items'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ItemsAccepted'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    get:
      tags:
      - files
      summary: Export Items
      description: 'The pretest items'' estimates, with standard errors, counts and flags.


        Another program''s format leaves out unusable items, which the header Calibrant-Left-Out names.'
      operationId: export_items
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      - name: status
        in: query
        required: false
        schema:
          type: array
          items:
            enum:
            - active
            - paused
            - retired
            - withdrawn
            - approved
            type: string
          description: Any of these.
          default: []
          title: Status
        description: Any of these.
      - name: verdict
        in: query
        required: false
        schema:
          type: array
          items:
            enum:
            - pass
            - fail
            - undecided
            type: string
          description: Any of these.
          default: []
          title: Verdict
        description: Any of these.
      - name: unusable
        in: query
        required: false
        schema:
          type: boolean
          description: Keep withdrawn, failed and badly flagged items in another program's format too.
          default: false
          title: Unusable
        description: Keep withdrawn, failed and badly flagged items in another program's format too.
      - name: search
        in: query
        required: false
        schema:
          type: string
          maxLength: 256
          description: Part of an id, label, content area or set, in any letter case.
          default: ''
          title: Search
        description: Part of an id, label, content area or set, in any letter case.
      - name: flag
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 64
          - type: 'null'
          description: A flag's name, `any`, `none`, or `open` for any that waits for a reviewer.
          title: Flag
        description: A flag's name, `any`, `none`, or `open` for any that waits for a reviewer.
      - name: set
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 256
          - type: 'null'
          description: Only the items of this set.
          title: Set
        description: Only the items of this set.
      - name: group
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 256
          - type: 'null'
          description: One of the item's `groups`.
          title: Group
        description: One of the item's `groups`.
      - name: starved
        in: query
        required: false
        schema:
          type: boolean
          description: Only the active items that none of the last 200 arrivals could have been given.
          default: false
          title: Starved
        description: Only the active items that none of the last 200 arrivals could have been given.
      - name: sort
        in: query
        required: false
        schema:
          enum:
          - added
          - flags
          - id
          - set
          - status
          - responses
          - a
          - b
          - c
          - se_a
          - se_b
          - verdict
          - dif_class
          - p_value
          - point_biserial
          - adjusted_p_value
          - adjusted_point_biserial
          - infit
          - outfit
          - shift
          type: string
          description: '`flags` puts flagged items first, led by the `open` ones. `shift` is a bank item''s
            drift.'
          default: added
          title: Sort
        description: '`flags` puts flagged items first, led by the `open` ones. `shift` is a bank item''s
          drift.'
      - name: descending
        in: query
        required: false
        schema:
          type: boolean
          default: false
          title: Descending
      - name: format
        in: query
        required: false
        schema:
          enum:
          - csv
          - xlsx
          - json
          - catr
          - mirt
          - irtq
          - qti
          - flexmirt
          - winsteps
          - safile
          type: string
          description: '`csv`, `xlsx` and `json` have every field. The rest are other programs'' formats.'
          default: csv
          title: Format
        description: '`csv`, `xlsx` and `json` have every field. The rest are other programs'' formats.'
      responses:
        '200':
          description: Successful Response
          content:
            text/csv; charset=utf-8: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            application/json: {}
            application/xml: {}
            text/plain; charset=utf-8: {}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/calibrations/{calibration_id}/files/bank:
    post:
      tags:
      - files
      summary: Upload Bank
      description: Add operational items, or change the columns in the file, on the calibration's scale.
      operationId: upload_bank
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      - name: dry_run
        in: query
        required: false
        schema:
          type: boolean
          description: Say what would change, and change nothing.
          default: false
          title: Dry Run
        description: Say what would change, and change nothing.
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Body_upload_bank'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BankRevisionAccepted'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    get:
      tags:
      - files
      summary: Export Bank
      description: The operational items as they now stand, approved ones among them.
      operationId: export_bank
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      - name: search
        in: query
        required: false
        schema:
          type: string
          maxLength: 256
          description: Part of an id, label, content area or set, in any letter case.
          default: ''
          title: Search
        description: Part of an id, label, content area or set, in any letter case.
      - name: status
        in: query
        required: false
        schema:
          type: array
          items:
            enum:
            - active
            - paused
            - retired
            - withdrawn
            - approved
            type: string
          description: Any of these.
          default: []
          title: Status
        description: Any of these.
      - name: flag
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 64
          - type: 'null'
          description: A flag's name, `any`, `none`, or `open` for any that waits for a reviewer.
          title: Flag
        description: A flag's name, `any`, `none`, or `open` for any that waits for a reviewer.
      - name: verdict
        in: query
        required: false
        schema:
          type: array
          items:
            enum:
            - pass
            - fail
            - undecided
            type: string
          description: Any of these.
          default: []
          title: Verdict
        description: Any of these.
      - name: set
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 256
          - type: 'null'
          description: Only the items of this set.
          title: Set
        description: Only the items of this set.
      - name: group
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 256
          - type: 'null'
          description: One of the item's `groups`.
          title: Group
        description: One of the item's `groups`.
      - name: starved
        in: query
        required: false
        schema:
          type: boolean
          description: Only the active items that none of the last 200 arrivals could have been given.
          default: false
          title: Starved
        description: Only the active items that none of the last 200 arrivals could have been given.
      - name: sort
        in: query
        required: false
        schema:
          enum:
          - added
          - flags
          - id
          - set
          - status
          - responses
          - a
          - b
          - c
          - se_a
          - se_b
          - verdict
          - dif_class
          - p_value
          - point_biserial
          - adjusted_p_value
          - adjusted_point_biserial
          - infit
          - outfit
          - shift
          type: string
          description: '`flags` puts flagged items first, led by the `open` ones. `shift` is a bank item''s
            drift.'
          default: added
          title: Sort
        description: '`flags` puts flagged items first, led by the `open` ones. `shift` is a bank item''s
          drift.'
      - name: descending
        in: query
        required: false
        schema:
          type: boolean
          default: false
          title: Descending
      - name: format
        in: query
        required: false
        schema:
          enum:
          - csv
          - xlsx
          - json
          - catr
          - mirt
          - irtq
          - qti
          - flexmirt
          - winsteps
          - safile
          type: string
          description: '`csv`, `xlsx` and `json` have every field. The rest are other programs'' formats.'
          default: csv
          title: Format
        description: '`csv`, `xlsx` and `json` have every field. The rest are other programs'' formats.'
      responses:
        '200':
          description: Successful Response
          content:
            text/csv; charset=utf-8: {}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}
            application/json: {}
            application/xml: {}
            text/plain; charset=utf-8: {}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/calibrations/{calibration_id}/files/responses:
    post:
      tags:
      - files
      summary: Upload Responses
      description: Count responses gathered elsewhere, all of them or none. Safe to repeat.
      operationId: upload_responses
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      - name: dry_run
        in: query
        required: false
        schema:
          type: boolean
          description: Say what would change, and change nothing.
          default: false
          title: Dry Run
        description: Say what would change, and change nothing.
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/Body_upload_responses'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ResponsesLoaded'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    get:
      tags:
      - files
      summary: Export Responses
      description: 'Operational and pretest responses, streamed, in a form that `calibrant fit` reads.


        The `wide` layout has only the responses that count. The `long` one has all, with the columns

        `examinee_id`, `item_id`, `score` (after any correction), `role` (`operational` or `pretest`),

        `counted` (0 or 1), `sent_score`, `seconds`, `group` and `ability_*`. Where they are in use, it

        also has the first 50 `attributes.*`, `pending`, `source` (`file-1` and so on) and `response`.'
      operationId: export_responses
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      - name: layout
        in: query
        required: false
        schema:
          enum:
          - long
          - wide
          type: string
          default: long
          title: Layout
      responses:
        '200':
          description: Successful Response
          content:
            text/csv; charset=utf-8: {}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/calibrations/{calibration_id}/files/dif:
    get:
      tags:
      - files
      summary: Export Dif
      description: Each pretest item's DIF, with a row for each level against its reference.
      operationId: export_dif
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      responses:
        '200':
          description: Successful Response
          content:
            text/csv; charset=utf-8: {}
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/calibrations/{calibration_id}/items:
    get:
      tags:
      - items
      summary: List Items
      description: The pretest items, in the order they were added.
      operationId: list_items
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      - name: after
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 128
            pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - type: 'null'
          description: The `next` of the page before.
          title: After
        description: The `next` of the page before.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 10000
          minimum: 1
          description: The most entries to send.
          default: 1000
          title: Limit
        description: The most entries to send.
      - name: statistics
        in: query
        required: false
        schema:
          type: boolean
          description: Add these, by reading every response.
          default: false
          title: Statistics
        description: Add these, by reading every response.
      - name: verdict
        in: query
        required: false
        schema:
          anyOf:
          - enum:
            - pass
            - fail
            - undecided
            type: string
          - type: 'null'
          description: Only items with this one.
          title: Verdict
        description: Only items with this one.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ItemPage'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      tags:
      - items
      summary: Add Items
      description: Add pretest items to a running calibration. Safe to repeat.
      operationId: add_items
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      - name: dry_run
        in: query
        required: false
        schema:
          type: boolean
          description: Say what would change, and change nothing.
          default: false
          title: Dry Run
        description: Say what would change, and change nothing.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewItems'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ItemsAccepted'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/calibrations/{calibration_id}/items/{item_id}:
    get:
      tags:
      - items
      summary: Read Item
      description: One pretest item, with its estimate, flags, verdict and statistics.
      operationId: read_item
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      - name: item_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Item Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ItemState'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    patch:
      tags:
      - items
      summary: Change Item
      description: Change the fields sent. Assignments already made stand.
      operationId: change_item
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      - name: item_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Item Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ItemChange'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ItemState'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/calibrations/{calibration_id}/items/{item_id}/key-confirmation:
    post:
      tags:
      - items
      summary: Confirm Key
      description: Say that a `miskeyed` item's key is right. It keeps its flag, and needs no `decision`.
      operationId: confirm_key
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      - name: item_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Item Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/KeyConfirmation'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ItemState'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/calibrations/{calibration_id}/items/{item_id}/estimates:
    get:
      tags:
      - items
      summary: List Estimates
      description: Every estimate that the item has had, oldest first.
      operationId: list_estimates
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      - name: item_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Item Id
      - name: after
        in: query
        required: false
        schema:
          type: integer
          minimum: 0
          exclusiveMaximum: 9007199254740992
          description: The `next` of the page before.
          default: 0
          title: After
        description: The `next` of the page before.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 10000
          minimum: 1
          description: The most entries to send.
          default: 1000
          title: Limit
        description: The most entries to send.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EstimatePage'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/calibrations/{calibration_id}/item-actions:
    post:
      tags:
      - items
      summary: Act On Items
      description: Pause, resume, withdraw, reopen, retire, approve or unapprove items. Safe to repeat.
      operationId: act_on_items
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ItemAction'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ActedOn'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/keys:
    get:
      tags:
      - keys
      summary: List Keys
      description: A key that is limited to some calibrations sees only keys limited to those or fewer.
      operationId: list_keys
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/KeyList'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - key: []
    post:
      tags:
      - keys
      summary: Create Key
      description: Make a key. The reply is the only place where the key is ever shown.
      operationId: create_key
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/KeyCreate'
        required: true
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewKey'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - key: []
  /v1/me:
    get:
      tags:
      - keys
      summary: Read Own Key
      description: What the key that asks may do. Any key may ask.
      operationId: read_own_key
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/KeyRights'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
      security:
      - key: []
  /v1/keys/{key_id}:
    delete:
      tags:
      - keys
      summary: Revoke Key
      description: Revoke a key. It stops working on all replicas within 5 seconds.
      operationId: revoke_key
      security:
      - key: []
      parameters:
      - name: key_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Key Id
      responses:
        '204':
          description: Successful Response
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/audit:
    get:
      tags:
      - keys
      summary: List Audit
      description: Every admin action, oldest first.
      operationId: list_audit
      security:
      - key: []
      parameters:
      - name: calibration
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 128
            pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - type: 'null'
          description: Only those on this one.
          title: Calibration
        description: Only those on this one.
      - name: after
        in: query
        required: false
        schema:
          type: integer
          minimum: 0
          exclusiveMaximum: 9007199254740992
          description: The `next` of the page before.
          default: 0
          title: After
        description: The `next` of the page before.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 10000
          minimum: 1
          description: The most entries to send.
          default: 1000
          title: Limit
        description: The most entries to send.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AuditPage'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /healthz:
    get:
      tags:
      - monitoring
      summary: Health
      description: The process is alive, and needs no restart.
      operationId: health
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /readyz:
    get:
      tags:
      - monitoring
      summary: Readiness
      description: The running calibrations are loaded, none is stuck, and the database takes writes.
      operationId: readiness
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /metrics:
    get:
      tags:
      - monitoring
      summary: Metrics
      description: For Prometheus. Sent a key that is limited to some calibrations, it shows only theirs.
      operationId: metrics
      responses:
        '200':
          description: Successful Response
          content:
            text/plain:
              schema:
                type: string
  /v1/calibrations/{calibration_id}/report:
    get:
      tags:
      - report
      summary: Read Report
      description: The technical report, as one HTML file. It holds nothing of any one examinee.
      operationId: read_report
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      responses:
        '200':
          description: Successful Response
          content:
            text/html:
              schema:
                type: string
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/calibrations/{calibration_id}/progress:
    get:
      tags:
      - views
      summary: Read Progress
      description: Responses so far and still needed, traffic, and the time left.
      operationId: read_progress
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Progress'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/calibrations/{calibration_id}/waiting:
    get:
      tags:
      - views
      summary: Read Waiting
      description: The work that waits for a reviewer. It is cheap to poll while nothing changes.
      operationId: read_waiting
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Waiting'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/calibrations/{calibration_id}/item-table:
    get:
      tags:
      - views
      summary: Read Item Table
      description: A page of the pretest items, filtered and sorted.
      operationId: read_item_table
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      - name: search
        in: query
        required: false
        schema:
          type: string
          maxLength: 256
          description: Part of an id, label, content area or set, in any letter case.
          default: ''
          title: Search
        description: Part of an id, label, content area or set, in any letter case.
      - name: status
        in: query
        required: false
        schema:
          type: array
          items:
            enum:
            - active
            - paused
            - retired
            - withdrawn
            - approved
            type: string
          description: Any of these.
          default: []
          title: Status
        description: Any of these.
      - name: flag
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 64
          - type: 'null'
          description: A flag's name, `any`, `none`, or `open` for any that waits for a reviewer.
          title: Flag
        description: A flag's name, `any`, `none`, or `open` for any that waits for a reviewer.
      - name: verdict
        in: query
        required: false
        schema:
          type: array
          items:
            enum:
            - pass
            - fail
            - undecided
            type: string
          description: Any of these.
          default: []
          title: Verdict
        description: Any of these.
      - name: set
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 256
          - type: 'null'
          description: Only the items of this set.
          title: Set
        description: Only the items of this set.
      - name: group
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 256
          - type: 'null'
          description: One of the item's `groups`.
          title: Group
        description: One of the item's `groups`.
      - name: starved
        in: query
        required: false
        schema:
          type: boolean
          description: Only the active items that none of the last 200 arrivals could have been given.
          default: false
          title: Starved
        description: Only the active items that none of the last 200 arrivals could have been given.
      - name: sort
        in: query
        required: false
        schema:
          enum:
          - added
          - flags
          - id
          - set
          - status
          - responses
          - a
          - b
          - c
          - se_a
          - se_b
          - verdict
          - dif_class
          - p_value
          - point_biserial
          - adjusted_p_value
          - adjusted_point_biserial
          - infit
          - outfit
          - shift
          type: string
          default: flags
          title: Sort
      - name: descending
        in: query
        required: false
        schema:
          type: boolean
          default: false
          title: Descending
      - name: offset
        in: query
        required: false
        schema:
          type: integer
          maximum: 1000000000
          minimum: 0
          description: How many rows to pass over.
          default: 0
          title: Offset
        description: How many rows to pass over.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 10000
          minimum: 1
          description: The most rows to send.
          default: 50
          title: Limit
        description: The most rows to send.
      - name: statistics
        in: query
        required: false
        schema:
          type: boolean
          description: Fill in the rows' `statistics`, for which their responses have to be read.
          default: false
          title: Statistics
        description: Fill in the rows' `statistics`, for which their responses have to be read.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Table'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/calibrations/{calibration_id}/bank-table:
    get:
      tags:
      - views
      summary: Read Bank Table
      description: A page of the operational items, filtered and sorted.
      operationId: read_bank_table
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      - name: search
        in: query
        required: false
        schema:
          type: string
          maxLength: 256
          description: Part of an id, label, content area or set, in any letter case.
          default: ''
          title: Search
        description: Part of an id, label, content area or set, in any letter case.
      - name: status
        in: query
        required: false
        schema:
          type: array
          items:
            enum:
            - active
            - paused
            - retired
            - withdrawn
            - approved
            type: string
          description: Any of these.
          default: []
          title: Status
        description: Any of these.
      - name: flag
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 64
          - type: 'null'
          description: A flag's name, `any`, `none`, or `open` for any that waits for a reviewer.
          title: Flag
        description: A flag's name, `any`, `none`, or `open` for any that waits for a reviewer.
      - name: verdict
        in: query
        required: false
        schema:
          type: array
          items:
            enum:
            - pass
            - fail
            - undecided
            type: string
          description: Any of these.
          default: []
          title: Verdict
        description: Any of these.
      - name: set
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 256
          - type: 'null'
          description: Only the items of this set.
          title: Set
        description: Only the items of this set.
      - name: group
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 256
          - type: 'null'
          description: One of the item's `groups`.
          title: Group
        description: One of the item's `groups`.
      - name: starved
        in: query
        required: false
        schema:
          type: boolean
          description: Only the active items that none of the last 200 arrivals could have been given.
          default: false
          title: Starved
        description: Only the active items that none of the last 200 arrivals could have been given.
      - name: sort
        in: query
        required: false
        schema:
          enum:
          - added
          - flags
          - id
          - set
          - status
          - responses
          - a
          - b
          - c
          - se_a
          - se_b
          - verdict
          - dif_class
          - p_value
          - point_biserial
          - adjusted_p_value
          - adjusted_point_biserial
          - infit
          - outfit
          - shift
          type: string
          default: flags
          title: Sort
      - name: descending
        in: query
        required: false
        schema:
          type: boolean
          default: false
          title: Descending
      - name: offset
        in: query
        required: false
        schema:
          type: integer
          maximum: 1000000000
          minimum: 0
          description: How many rows to pass over.
          default: 0
          title: Offset
        description: How many rows to pass over.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 10000
          minimum: 1
          description: The most rows to send.
          default: 50
          title: Limit
        description: The most rows to send.
      - name: statistics
        in: query
        required: false
        schema:
          type: boolean
          description: Fill in the rows' `statistics`, for which their responses have to be read.
          default: false
          title: Statistics
        description: Fill in the rows' `statistics`, for which their responses have to be read.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Table'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/calibrations/{calibration_id}/items/{item_id}/neighbours:
    get:
      tags:
      - views
      summary: Read Item Neighbours
      description: The pretest items before and after this one in the table.
      operationId: read_item_neighbours
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      - name: item_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Item Id
      - name: search
        in: query
        required: false
        schema:
          type: string
          maxLength: 256
          description: Part of an id, label, content area or set, in any letter case.
          default: ''
          title: Search
        description: Part of an id, label, content area or set, in any letter case.
      - name: status
        in: query
        required: false
        schema:
          type: array
          items:
            enum:
            - active
            - paused
            - retired
            - withdrawn
            - approved
            type: string
          description: Any of these.
          default: []
          title: Status
        description: Any of these.
      - name: flag
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 64
          - type: 'null'
          description: A flag's name, `any`, `none`, or `open` for any that waits for a reviewer.
          title: Flag
        description: A flag's name, `any`, `none`, or `open` for any that waits for a reviewer.
      - name: verdict
        in: query
        required: false
        schema:
          type: array
          items:
            enum:
            - pass
            - fail
            - undecided
            type: string
          description: Any of these.
          default: []
          title: Verdict
        description: Any of these.
      - name: set
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 256
          - type: 'null'
          description: Only the items of this set.
          title: Set
        description: Only the items of this set.
      - name: group
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 256
          - type: 'null'
          description: One of the item's `groups`.
          title: Group
        description: One of the item's `groups`.
      - name: starved
        in: query
        required: false
        schema:
          type: boolean
          description: Only the active items that none of the last 200 arrivals could have been given.
          default: false
          title: Starved
        description: Only the active items that none of the last 200 arrivals could have been given.
      - name: sort
        in: query
        required: false
        schema:
          enum:
          - added
          - flags
          - id
          - set
          - status
          - responses
          - a
          - b
          - c
          - se_a
          - se_b
          - verdict
          - dif_class
          - p_value
          - point_biserial
          - adjusted_p_value
          - adjusted_point_biserial
          - infit
          - outfit
          - shift
          type: string
          default: flags
          title: Sort
      - name: descending
        in: query
        required: false
        schema:
          type: boolean
          default: false
          title: Descending
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Neighbours'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/calibrations/{calibration_id}/bank/{item_id}/neighbours:
    get:
      tags:
      - views
      summary: Read Bank Neighbours
      description: The operational items before and after this one in the table.
      operationId: read_bank_neighbours
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      - name: item_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Item Id
      - name: search
        in: query
        required: false
        schema:
          type: string
          maxLength: 256
          description: Part of an id, label, content area or set, in any letter case.
          default: ''
          title: Search
        description: Part of an id, label, content area or set, in any letter case.
      - name: status
        in: query
        required: false
        schema:
          type: array
          items:
            enum:
            - active
            - paused
            - retired
            - withdrawn
            - approved
            type: string
          description: Any of these.
          default: []
          title: Status
        description: Any of these.
      - name: flag
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 64
          - type: 'null'
          description: A flag's name, `any`, `none`, or `open` for any that waits for a reviewer.
          title: Flag
        description: A flag's name, `any`, `none`, or `open` for any that waits for a reviewer.
      - name: verdict
        in: query
        required: false
        schema:
          type: array
          items:
            enum:
            - pass
            - fail
            - undecided
            type: string
          description: Any of these.
          default: []
          title: Verdict
        description: Any of these.
      - name: set
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 256
          - type: 'null'
          description: Only the items of this set.
          title: Set
        description: Only the items of this set.
      - name: group
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 256
          - type: 'null'
          description: One of the item's `groups`.
          title: Group
        description: One of the item's `groups`.
      - name: starved
        in: query
        required: false
        schema:
          type: boolean
          description: Only the active items that none of the last 200 arrivals could have been given.
          default: false
          title: Starved
        description: Only the active items that none of the last 200 arrivals could have been given.
      - name: sort
        in: query
        required: false
        schema:
          enum:
          - added
          - flags
          - id
          - set
          - status
          - responses
          - a
          - b
          - c
          - se_a
          - se_b
          - verdict
          - dif_class
          - p_value
          - point_biserial
          - adjusted_p_value
          - adjusted_point_biserial
          - infit
          - outfit
          - shift
          type: string
          default: flags
          title: Sort
      - name: descending
        in: query
        required: false
        schema:
          type: boolean
          default: false
          title: Descending
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Neighbours'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/calibrations/{calibration_id}/items/{item_id}/curve:
    get:
      tags:
      - views
      summary: Read Item Curve
      description: The fitted curve with its 95% band, and the responses by ability and by group.
      operationId: read_item_curve
      security:
      - key: []
      parameters:
      - name: calibration_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Calibration Id
      - name: item_id
        in: path
        required: true
        schema:
          type: string
          minLength: 1
          maxLength: 128
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Item Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ItemCurve'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Invalid
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
components:
  schemas:
    AbilityBin:
      properties:
        start:
          type: number
          title: Start
        end:
          type: number
          title: End
        theta:
          type: number
          title: Theta
          description: Their mean.
        responses:
          type: integer
          title: Responses
        observed:
          type: number
          title: Observed
          description: The share of the points that they earned, with its 95% Wilson limits.
        lower:
          type: number
          title: Lower
        upper:
          type: number
          title: Upper
        expected:
          anyOf:
          - type: number
          - type: 'null'
          title: Expected
          description: The share that the estimate predicts, allowing for the error in their abilities.
        scores:
          items:
            type: integer
          type: array
          title: Scores
          description: How many earned each score, from 0 up.
      type: object
      required:
      - start
      - end
      - theta
      - responses
      - observed
      - lower
      - upper
      - expected
      - scores
      title: AbilityBin
      description: The respondents whose expected ability, from the operational test alone, is in one
        range.
    AbilityEstimate:
      properties:
        theta:
          type: number
          maximum: 10.0
          minimum: -10.0
          title: Theta
          description: "On the bank's \u03B8 scale, not a reported scale score."
        se:
          anyOf:
          - type: number
            maximum: 1000000.0
            exclusiveMinimum: 0.0
          - type: 'null'
          title: Se
          description: The standard error, or the posterior SD of an EAP.
        method:
          type: string
          enum:
          - wle
          - mle
          - eap
          - map
          title: Method
          description: How the platform made the estimate.
      additionalProperties: false
      type: object
      required:
      - theta
      - method
      title: AbilityEstimate
    ActedOn:
      properties:
        items:
          items:
            $ref: '#/components/schemas/ItemState'
          type: array
          title: Items
        next:
          anyOf:
          - type: string
          - type: 'null'
          title: Next
          description: Pass this back as `after` for the next page.
        skipped:
          items:
            $ref: '#/components/schemas/Skipped'
          type: array
          title: Skipped
          description: Those among `seen` that were left as they are.
      type: object
      required:
      - items
      title: ActedOn
    Answer:
      properties:
        score:
          anyOf:
          - type: integer
            maximum: 2147483648.0
            minimum: 0.0
          - type: 'null'
          title: Score
          description: From 0 to the item's `max_score`, or null for omitted or not reached.
        response:
          anyOf:
          - type: string
            maxLength: 256
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - type: integer
          - type: 'null'
          title: Response
          description: The option chosen, by which a wrong key can be found and mended.
        seconds:
          anyOf:
          - type: number
            maximum: 10000000.0
            minimum: 0.0
          - type: 'null'
          title: Seconds
          description: The response time, by which rapid guesses can be left out.
        pending:
          type: boolean
          title: Pending
          description: 'With a null score: it is not scored yet, and keeps its place until a later PUT
            scores it.'
          default: false
      additionalProperties: false
      type: object
      required:
      - score
      title: Answer
      examples:
      - score: 1
      - response: B
        score: 0
    Arrival:
      properties:
        responses:
          anyOf:
          - items:
              $ref: '#/components/schemas/OperationalResponse'
            type: array
            maxItems: 5000
            minItems: 1
          - type: 'null'
          title: Responses
          description: The operational scores, with null for an item not reached. Send these or `ability`.
        ability:
          anyOf:
          - $ref: '#/components/schemas/AbilityEstimate'
          - type: 'null'
          description: The platform's own estimate, in place of `responses`.
        provisional:
          type: boolean
          title: Provisional
          description: Evidence from mid-test, which later evidence replaces.
          default: false
        prefetch:
          type: boolean
          title: Prefetch
          description: Assign all of the examinee's items at once.
          default: false
        person_id:
          anyOf:
          - type: string
            maxLength: 128
            minLength: 1
            pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - type: 'null'
          title: Person Id
          description: The person behind this test, who never meets a pretest item twice.
        group:
          anyOf:
          - type: string
            maxLength: 256
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - type: 'null'
          title: Group
          description: Such as a grade. It has its own population and DIF test, and gets items by their
            `groups`.
        attributes:
          anyOf:
          - patternProperties:
              ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$:
                anyOf:
                - type: string
                  maxLength: 256
                  minLength: 1
                  pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
                - type: integer
                - type: boolean
                - type: 'null'
            propertyNames:
              maxLength: 64
              minLength: 1
            type: object
            maxProperties: 10
          - type: 'null'
          title: Attributes
          description: 'Further factors for DIF, such as `{"sex": "f"}`. A null level is an unknown one.'
        items_per_examinee:
          anyOf:
          - type: integer
            maximum: 500.0
            minimum: 0.0
          - type: 'null'
          title: Items Per Examinee
          description: In place of the calibration's, for this examinee. Later evidence can't change it.
        exclude:
          anyOf:
          - items:
              type: string
              maxLength: 128
              minLength: 1
              pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
            type: array
            maxItems: 5000
          - type: 'null'
          title: Exclude
          description: Items not to give.
        seen:
          anyOf:
          - items:
              type: string
              maxLength: 128
              minLength: 1
              pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
            type: array
            maxItems: 5000
          - type: 'null'
          title: Seen
          description: Operational items shown but not in `responses`, for `enemies` and `requires`.
      additionalProperties: false
      type: object
      title: Arrival
      description: An examinee's evidence of ability, and the terms on which they take pretest items.
      examples:
      - responses:
        - item_id: op1
          score: 1
      - ability:
          method: wle
          se: 0.27
          theta: 0.42
    AuditEntry:
      properties:
        at:
          type: string
          format: date-time
          title: At
        key_id:
          type: string
          title: Key Id
          description: '`environment` is the key in CALIBRANT_ADMIN_KEY.'
        action:
          type: string
          title: Action
        calibration:
          anyOf:
          - type: string
          - type: 'null'
          title: Calibration
          description: Null for an action on no one calibration, such as making a key.
        detail:
          additionalProperties: true
          type: object
          title: Detail
      type: object
      required:
      - at
      - key_id
      - action
      - calibration
      - detail
      title: AuditEntry
    AuditPage:
      properties:
        entries:
          items:
            $ref: '#/components/schemas/AuditEntry'
          type: array
          title: Entries
        next:
          anyOf:
          - type: integer
          - type: 'null'
          title: Next
          description: Pass this back as `after` for the next page.
      type: object
      required:
      - entries
      - next
      title: AuditPage
    Band:
      properties:
        fitted:
          items:
            type: number
          type: array
          title: Fitted
        lower:
          items:
            type: number
          type: array
          title: Lower
        upper:
          items:
            type: number
          type: array
          title: Upper
      type: object
      required:
      - fitted
      - lower
      - upper
      title: Band
      description: The expected share of the highest score at each `theta`, with pointwise 95% limits.
    BankChange:
      properties:
        id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Id
        label:
          anyOf:
          - type: string
            maxLength: 256
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - type: 'null'
          title: Label
          description: Free text for people; the engine ignores it.
        content:
          anyOf:
          - type: string
            maxLength: 256
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - type: 'null'
          title: Content
          description: The content area, for `content_limits`.
        enemies:
          items:
            type: string
            maxLength: 128
            minLength: 1
            pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          type: array
          maxItems: 5000
          title: Enemies
          description: Items that no examinee may meet together with this one. Naming either side is enough.
        key:
          anyOf:
          - type: string
            maxLength: 256
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - type: integer
          - items:
              anyOf:
              - type: string
                maxLength: 256
                minLength: 1
                pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
              - type: integer
            type: array
            maxItems: 100
            minItems: 1
          - type: 'null'
          title: Key
          description: The right option, or a list of options that are all right.
        model:
          anyOf:
          - type: string
            enum:
            - 1pl
            - 2pl
            - 3pl
            - pcm
            - gpcm
            - grm
          - type: 'null'
          title: Model
          description: Needed with more than one threshold. Otherwise it follows from a and c.
        a:
          type: number
          maximum: 1000.0
          minimum: -1000.0
          title: A
          description: The slope, or discrimination.
        thresholds:
          anyOf:
          - items:
              type: number
              maximum: 1000000.0
              minimum: -1000000.0
            type: array
            maxItems: 20
            minItems: 1
          - type: 'null'
          title: Thresholds
          description: With k thresholds, the item is scored 0 to k.
        b:
          type: number
          maximum: 1000000.0
          minimum: -1000000.0
          title: B
          description: The mean of the thresholds.
        c:
          type: number
          exclusiveMaximum: 1.0
          minimum: 0.0
          title: C
          description: The lower asymptote, or guessing parameter.
        max_score:
          anyOf:
          - type: integer
            maximum: 20.0
            minimum: 1.0
          - type: 'null'
          title: Max Score
          description: If it is sent, it must be the number of thresholds.
        se_a:
          anyOf:
          - type: number
            maximum: 1000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Se A
          description: The standard errors tell the check for drift how exact the parameters are.
        se_b:
          anyOf:
          - type: number
            maximum: 1000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Se B
        se_thresholds:
          anyOf:
          - items:
              type: number
              maximum: 1000000000000.0
              minimum: 0.0
            type: array
            maxItems: 20
          - type: 'null'
          title: Se Thresholds
        extra:
          anyOf:
          - patternProperties:
              ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$:
                type: string
                maxLength: 4000
                pattern: ^[^\x00-\x08\x0b-\x1f]*$
            propertyNames:
              maxLength: 128
              minLength: 1
            type: object
            maxProperties: 100
          - type: 'null'
          title: Extra
          description: The bank's own columns, which exports give back. A revision changes only the names
            sent.
      additionalProperties: false
      type: object
      required:
      - id
      title: BankChange
      description: An operational item's id, and the fields to change. A new id needs a whole item.
    BankItem:
      properties:
        id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Id
        label:
          anyOf:
          - type: string
            maxLength: 256
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - type: 'null'
          title: Label
          description: Free text for people; the engine ignores it.
        content:
          anyOf:
          - type: string
            maxLength: 256
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - type: 'null'
          title: Content
          description: The content area, for `content_limits`.
        enemies:
          items:
            type: string
            maxLength: 128
            minLength: 1
            pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          type: array
          maxItems: 5000
          title: Enemies
          description: Items that no examinee may meet together with this one. Naming either side is enough.
          default: []
        key:
          anyOf:
          - type: string
            maxLength: 256
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - items:
              type: string
              maxLength: 256
              minLength: 1
              pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
            type: array
            maxItems: 100
            minItems: 1
          - type: 'null'
          title: Key
          description: The right option, or a list of options that are all right.
        model:
          anyOf:
          - type: string
            enum:
            - 1pl
            - 2pl
            - 3pl
            - pcm
            - gpcm
            - grm
          - type: 'null'
          title: Model
          description: Needed with more than one threshold. Otherwise it follows from a and c.
        a:
          type: number
          maximum: 1000.0
          minimum: -1000.0
          title: A
          description: The slope, or discrimination.
          default: 1.0
        thresholds:
          anyOf:
          - items:
              type: number
              maximum: 1000000.0
              minimum: -1000000.0
            type: array
            maxItems: 20
            minItems: 1
          - type: 'null'
          title: Thresholds
          description: With k thresholds, the item is scored 0 to k.
        b:
          type: number
          maximum: 1000000.0
          minimum: -1000000.0
          title: B
          description: The mean of the thresholds.
        c:
          type: number
          exclusiveMaximum: 1.0
          minimum: 0.0
          title: C
          description: The lower asymptote, or guessing parameter.
          default: 0.0
        max_score:
          anyOf:
          - type: integer
            maximum: 20.0
            minimum: 1.0
          - type: 'null'
          title: Max Score
          description: If it is sent, it must be the number of thresholds.
        se_a:
          anyOf:
          - type: number
            maximum: 1000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Se A
          description: The standard errors tell the check for drift how exact the parameters are.
        se_b:
          anyOf:
          - type: number
            maximum: 1000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Se B
        se_thresholds:
          anyOf:
          - items:
              type: number
              maximum: 1000000000000.0
              minimum: 0.0
            type: array
            maxItems: 20
          - type: 'null'
          title: Se Thresholds
        extra:
          anyOf:
          - patternProperties:
              ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$:
                type: string
                maxLength: 4000
                pattern: ^[^\x00-\x08\x0b-\x1f]*$
            propertyNames:
              maxLength: 128
              minLength: 1
            type: object
            maxProperties: 100
          - type: 'null'
          title: Extra
          description: The bank's own columns, which exports give back. A revision changes only the names
            sent.
        responses:
          type: integer
          title: Responses
          description: The responses checked for drift since the item was last revised.
        flags:
          items:
            type: string
          type: array
          title: Flags
          description: '`drift`, or none.'
        findings:
          items:
            $ref: '#/components/schemas/Finding'
          type: array
          title: Findings
          description: Each flag with its evidence.
        drift:
          anyOf:
          - $ref: '#/components/schemas/DriftStatistics'
          - type: 'null'
          description: Null until the item has been checked on 100 responses.
        suggested_b:
          anyOf:
          - type: number
          - type: 'null'
          title: Suggested B
          description: Where the latest responses put an item that is flagged for a shift of known size.
      type: object
      required:
      - id
      - responses
      - flags
      - findings
      title: BankItem
      description: '`model`, `max_score` and `thresholds` are always filled in.'
    BankPage:
      properties:
        items:
          items:
            $ref: '#/components/schemas/BankItem'
          type: array
          title: Items
        next:
          anyOf:
          - type: string
          - type: 'null'
          title: Next
          description: Pass this back as `after` for the next page.
      type: object
      required:
      - items
      - next
      title: BankPage
    BankRevision:
      properties:
        note:
          anyOf:
          - type: string
            maxLength: 2000
            pattern: ^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]*$
          - type: 'null'
          title: Note
          description: Why, for the history. It outlives an erasure, so name no examinee in it.
        items:
          items:
            $ref: '#/components/schemas/BankChange'
          type: array
          maxItems: 50000
          title: Items
          description: Of a known id, only the fields sent change. A new one extends the bank.
          default: []
        remove:
          items:
            type: string
            maxLength: 128
            minLength: 1
            pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          type: array
          maxItems: 50000
          title: Remove
          description: Items to take out of use. Later arrivals' scores on them are stored, and left out.
          default: []
      additionalProperties: false
      type: object
      title: BankRevision
      examples:
      - items:
        - a: 0.9
          b: 1.2
          id: op2
    BankRevisionAccepted:
      properties:
        changed:
          type: integer
          title: Changed
          description: 'How many were new or different: `added` plus `revised`.'
        added:
          type: integer
          title: Added
          description: How many were new.
        revised:
          type: integer
          title: Revised
          description: How many were known, and now differ.
        warnings:
          items:
            type: string
          type: array
          title: Warnings
          description: Doubts about the items, and what was left out of a file.
        dry_run:
          type: boolean
          title: Dry Run
          description: True where nothing was changed, and the reply says what would be.
        id:
          anyOf:
          - type: integer
          - type: 'null'
          title: Id
          description: "For `DELETE \u2026/corrections/{id}`. Null in a dry run, and where nothing changed."
        removed:
          type: integer
          title: Removed
          description: How many were taken out of use.
        items:
          items:
            $ref: '#/components/schemas/ItemValues'
          type: array
          title: Items
          description: The first 100 items that change, with their values before and after.
      type: object
      required:
      - changed
      - added
      - revised
      - warnings
      - dry_run
      - id
      - removed
      - items
      title: BankRevisionAccepted
    Body_create_calibration_from_files:
      properties:
        settings:
          type: string
          title: Settings
          description: A create's fields, as JSON.
          examples:
          - '{"id": "math", "scale": 1}'
        bank:
          anyOf:
          - type: string
            format: binary
            contentMediaType: application/octet-stream
          - type: 'null'
          title: Bank
          description: The operational items.
        items:
          anyOf:
          - type: string
            format: binary
            contentMediaType: application/octet-stream
          - type: 'null'
          title: Items
          description: The pretest items.
        bank_options:
          type: string
          title: Bank Options
          description: "How to read the file, as a JSON object with any of these:\n\n- `layout`: The layout's\
            \ name, such as `winsteps` or `long`.\n- `columns`: The heading of each field's column, such\
            \ as `{\"item_id\": \"NAEPid\"}`.\n- `ignore`: The headings of columns to leave out.\n- `may_lack`:\
            \ Headings in `columns` and `ignore` that the file need not have.\n- `sheet`: The sheet to\
            \ read, where a workbook has several with a table.\n- `encoding`: The encoding of a text file,\
            \ such as `cp1252` or `utf-16`. Default: UTF-8.\n- `missing`: Further codes that stand for\
            \ no value, such as `-9`.\n- `wrong`: Codes in a response file that are scored 0, such as\
            \ that of an omission.\n- `item_ids`: The items of a response string or a `matrix`, in order.\
            \ Default: 1, 2, 3 and so on.\n- `key`: The right option of each item, in the file's order.\
            \ `A|B` accepts either; `-` is no key.\n- `cells`: What a response file holds for the items\
            \ that have a key.\n- `origin`: Where \u03B8 = 0 is on the bank's reporting scale.\n- `unit`:\
            \ The points of that scale in one unit of \u03B8.\n- `slopes`: Whether the slopes are per\
            \ unit of \u03B8, as is usual, or per point of the reporting scale.\n- `bank_model`: The model\
            \ of the polytomous items whose rows name none.\n- `offsets`: Whether a threshold is the item's\
            \ location minus its offset, plus it, or the offset alone.\n- `sfile`: The text of the Winsteps\
            \ SFILE that goes with an IFILE."
          default: '{}'
          examples:
          - '{"columns": {"item_id": "NAEPid"}}'
        items_options:
          type: string
          title: Items Options
          description: "How to read the file, as a JSON object with any of these:\n\n- `layout`: The layout's\
            \ name, such as `winsteps` or `long`.\n- `columns`: The heading of each field's column, such\
            \ as `{\"item_id\": \"NAEPid\"}`.\n- `ignore`: The headings of columns to leave out.\n- `may_lack`:\
            \ Headings in `columns` and `ignore` that the file need not have.\n- `sheet`: The sheet to\
            \ read, where a workbook has several with a table.\n- `encoding`: The encoding of a text file,\
            \ such as `cp1252` or `utf-16`. Default: UTF-8.\n- `missing`: Further codes that stand for\
            \ no value, such as `-9`.\n- `wrong`: Codes in a response file that are scored 0, such as\
            \ that of an omission.\n- `item_ids`: The items of a response string or a `matrix`, in order.\
            \ Default: 1, 2, 3 and so on.\n- `key`: The right option of each item, in the file's order.\
            \ `A|B` accepts either; `-` is no key.\n- `cells`: What a response file holds for the items\
            \ that have a key.\n- `origin`: Where \u03B8 = 0 is on the bank's reporting scale.\n- `unit`:\
            \ The points of that scale in one unit of \u03B8.\n- `slopes`: Whether the slopes are per\
            \ unit of \u03B8, as is usual, or per point of the reporting scale.\n- `bank_model`: The model\
            \ of the polytomous items whose rows name none.\n- `offsets`: Whether a threshold is the item's\
            \ location minus its offset, plus it, or the offset alone.\n- `sfile`: The text of the Winsteps\
            \ SFILE that goes with an IFILE."
          default: '{}'
          examples:
          - '{"columns": {"item_id": "NAEPid"}}'
      type: object
      required:
      - settings
      title: Body_create_calibration_from_files
    Body_inspect_file:
      properties:
        file:
          type: string
          format: binary
          contentMediaType: application/octet-stream
          title: File
        scale:
          anyOf:
          - type: number
            maximum: 10.0
            minimum: 0.1
          - type: 'null'
          title: Scale
          description: The constant D, which a bank needs.
        which:
          type: string
          enum:
          - items
          - bank
          - responses
          title: Which
          description: A `bank`, pretest `items` or `responses`.
          default: bank
        options:
          type: string
          title: Options
          description: "How to read the file, as a JSON object with any of these:\n\n- `layout`: The layout's\
            \ name, such as `winsteps` or `long`.\n- `columns`: The heading of each field's column, such\
            \ as `{\"item_id\": \"NAEPid\"}`.\n- `ignore`: The headings of columns to leave out.\n- `may_lack`:\
            \ Headings in `columns` and `ignore` that the file need not have.\n- `sheet`: The sheet to\
            \ read, where a workbook has several with a table.\n- `encoding`: The encoding of a text file,\
            \ such as `cp1252` or `utf-16`. Default: UTF-8.\n- `missing`: Further codes that stand for\
            \ no value, such as `-9`.\n- `wrong`: Codes in a response file that are scored 0, such as\
            \ that of an omission.\n- `item_ids`: The items of a response string or a `matrix`, in order.\
            \ Default: 1, 2, 3 and so on.\n- `key`: The right option of each item, in the file's order.\
            \ `A|B` accepts either; `-` is no key.\n- `cells`: What a response file holds for the items\
            \ that have a key.\n- `origin`: Where \u03B8 = 0 is on the bank's reporting scale.\n- `unit`:\
            \ The points of that scale in one unit of \u03B8.\n- `slopes`: Whether the slopes are per\
            \ unit of \u03B8, as is usual, or per point of the reporting scale.\n- `bank_model`: The model\
            \ of the polytomous items whose rows name none.\n- `offsets`: Whether a threshold is the item's\
            \ location minus its offset, plus it, or the offset alone.\n- `sfile`: The text of the Winsteps\
            \ SFILE that goes with an IFILE."
          default: '{}'
          examples:
          - '{"columns": {"item_id": "NAEPid"}}'
      type: object
      required:
      - file
      title: Body_inspect_file
    Body_outline_file:
      properties:
        file:
          type: string
          format: binary
          contentMediaType: application/octet-stream
          title: File
        which:
          type: string
          enum:
          - items
          - bank
          - responses
          title: Which
          description: A `bank`, pretest `items` or `responses`.
          default: bank
        options:
          type: string
          title: Options
          description: "How to read the file, as a JSON object with any of these:\n\n- `layout`: The layout's\
            \ name, such as `winsteps` or `long`.\n- `columns`: The heading of each field's column, such\
            \ as `{\"item_id\": \"NAEPid\"}`.\n- `ignore`: The headings of columns to leave out.\n- `may_lack`:\
            \ Headings in `columns` and `ignore` that the file need not have.\n- `sheet`: The sheet to\
            \ read, where a workbook has several with a table.\n- `encoding`: The encoding of a text file,\
            \ such as `cp1252` or `utf-16`. Default: UTF-8.\n- `missing`: Further codes that stand for\
            \ no value, such as `-9`.\n- `wrong`: Codes in a response file that are scored 0, such as\
            \ that of an omission.\n- `item_ids`: The items of a response string or a `matrix`, in order.\
            \ Default: 1, 2, 3 and so on.\n- `key`: The right option of each item, in the file's order.\
            \ `A|B` accepts either; `-` is no key.\n- `cells`: What a response file holds for the items\
            \ that have a key.\n- `origin`: Where \u03B8 = 0 is on the bank's reporting scale.\n- `unit`:\
            \ The points of that scale in one unit of \u03B8.\n- `slopes`: Whether the slopes are per\
            \ unit of \u03B8, as is usual, or per point of the reporting scale.\n- `bank_model`: The model\
            \ of the polytomous items whose rows name none.\n- `offsets`: Whether a threshold is the item's\
            \ location minus its offset, plus it, or the offset alone.\n- `sfile`: The text of the Winsteps\
            \ SFILE that goes with an IFILE."
          default: '{}'
          examples:
          - '{"columns": {"item_id": "NAEPid"}}'
      type: object
      required:
      - file
      title: Body_outline_file
    Body_upload_bank:
      properties:
        file:
          type: string
          format: binary
          contentMediaType: application/octet-stream
          title: File
        options:
          type: string
          title: Options
          description: "How to read the file, as a JSON object with any of these:\n\n- `layout`: The layout's\
            \ name, such as `winsteps` or `long`.\n- `columns`: The heading of each field's column, such\
            \ as `{\"item_id\": \"NAEPid\"}`.\n- `ignore`: The headings of columns to leave out.\n- `may_lack`:\
            \ Headings in `columns` and `ignore` that the file need not have.\n- `sheet`: The sheet to\
            \ read, where a workbook has several with a table.\n- `encoding`: The encoding of a text file,\
            \ such as `cp1252` or `utf-16`. Default: UTF-8.\n- `missing`: Further codes that stand for\
            \ no value, such as `-9`.\n- `wrong`: Codes in a response file that are scored 0, such as\
            \ that of an omission.\n- `item_ids`: The items of a response string or a `matrix`, in order.\
            \ Default: 1, 2, 3 and so on.\n- `key`: The right option of each item, in the file's order.\
            \ `A|B` accepts either; `-` is no key.\n- `cells`: What a response file holds for the items\
            \ that have a key.\n- `origin`: Where \u03B8 = 0 is on the bank's reporting scale.\n- `unit`:\
            \ The points of that scale in one unit of \u03B8.\n- `slopes`: Whether the slopes are per\
            \ unit of \u03B8, as is usual, or per point of the reporting scale.\n- `bank_model`: The model\
            \ of the polytomous items whose rows name none.\n- `offsets`: Whether a threshold is the item's\
            \ location minus its offset, plus it, or the offset alone.\n- `sfile`: The text of the Winsteps\
            \ SFILE that goes with an IFILE."
          default: '{}'
          examples:
          - '{"columns": {"item_id": "NAEPid"}}'
        note:
          anyOf:
          - type: string
            maxLength: 2000
            pattern: ^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]*$
          - type: 'null'
          title: Note
          description: Why, for the history.
      type: object
      required:
      - file
      title: Body_upload_bank
    Body_upload_items:
      properties:
        file:
          type: string
          format: binary
          contentMediaType: application/octet-stream
          title: File
        options:
          type: string
          title: Options
          description: "How to read the file, as a JSON object with any of these:\n\n- `layout`: The layout's\
            \ name, such as `winsteps` or `long`.\n- `columns`: The heading of each field's column, such\
            \ as `{\"item_id\": \"NAEPid\"}`.\n- `ignore`: The headings of columns to leave out.\n- `may_lack`:\
            \ Headings in `columns` and `ignore` that the file need not have.\n- `sheet`: The sheet to\
            \ read, where a workbook has several with a table.\n- `encoding`: The encoding of a text file,\
            \ such as `cp1252` or `utf-16`. Default: UTF-8.\n- `missing`: Further codes that stand for\
            \ no value, such as `-9`.\n- `wrong`: Codes in a response file that are scored 0, such as\
            \ that of an omission.\n- `item_ids`: The items of a response string or a `matrix`, in order.\
            \ Default: 1, 2, 3 and so on.\n- `key`: The right option of each item, in the file's order.\
            \ `A|B` accepts either; `-` is no key.\n- `cells`: What a response file holds for the items\
            \ that have a key.\n- `origin`: Where \u03B8 = 0 is on the bank's reporting scale.\n- `unit`:\
            \ The points of that scale in one unit of \u03B8.\n- `slopes`: Whether the slopes are per\
            \ unit of \u03B8, as is usual, or per point of the reporting scale.\n- `bank_model`: The model\
            \ of the polytomous items whose rows name none.\n- `offsets`: Whether a threshold is the item's\
            \ location minus its offset, plus it, or the offset alone.\n- `sfile`: The text of the Winsteps\
            \ SFILE that goes with an IFILE."
          default: '{}'
          examples:
          - '{"columns": {"item_id": "NAEPid"}}'
        note:
          anyOf:
          - type: string
            maxLength: 2000
            pattern: ^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]*$
          - type: 'null'
          title: Note
          description: Why, for the history.
      type: object
      required:
      - file
      title: Body_upload_items
    Body_upload_responses:
      properties:
        file:
          type: string
          format: binary
          contentMediaType: application/octet-stream
          title: File
        options:
          type: string
          title: Options
          description: "How to read the file, as a JSON object with any of these:\n\n- `layout`: The layout's\
            \ name, such as `winsteps` or `long`.\n- `columns`: The heading of each field's column, such\
            \ as `{\"item_id\": \"NAEPid\"}`.\n- `ignore`: The headings of columns to leave out.\n- `may_lack`:\
            \ Headings in `columns` and `ignore` that the file need not have.\n- `sheet`: The sheet to\
            \ read, where a workbook has several with a table.\n- `encoding`: The encoding of a text file,\
            \ such as `cp1252` or `utf-16`. Default: UTF-8.\n- `missing`: Further codes that stand for\
            \ no value, such as `-9`.\n- `wrong`: Codes in a response file that are scored 0, such as\
            \ that of an omission.\n- `item_ids`: The items of a response string or a `matrix`, in order.\
            \ Default: 1, 2, 3 and so on.\n- `key`: The right option of each item, in the file's order.\
            \ `A|B` accepts either; `-` is no key.\n- `cells`: What a response file holds for the items\
            \ that have a key.\n- `origin`: Where \u03B8 = 0 is on the bank's reporting scale.\n- `unit`:\
            \ The points of that scale in one unit of \u03B8.\n- `slopes`: Whether the slopes are per\
            \ unit of \u03B8, as is usual, or per point of the reporting scale.\n- `bank_model`: The model\
            \ of the polytomous items whose rows name none.\n- `offsets`: Whether a threshold is the item's\
            \ location minus its offset, plus it, or the offset alone.\n- `sfile`: The text of the Winsteps\
            \ SFILE that goes with an IFILE."
          default: '{}'
          examples:
          - '{"columns": {"item_id": "NAEPid"}}'
        note:
          anyOf:
          - type: string
            maxLength: 2000
            pattern: ^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]*$
          - type: 'null'
          title: Note
          description: Why, for the history.
      type: object
      required:
      - file
      title: Body_upload_responses
    CalibrationCreate:
      properties:
        scale:
          type: number
          maximum: 10.0
          minimum: 0.1
          title: Scale
          description: 'The constant D, for parameters coming in and going out: usually 1 or 1.702.'
        model:
          anyOf:
          - type: string
            enum:
            - 1pl
            - 2pl
            - 3pl
          - type: 'null'
          title: Model
          description: For pretest items scored 0 or 1. Left out, it is the bank's.
        polytomous_model:
          anyOf:
          - type: string
            enum:
            - pcm
            - gpcm
            - grm
          - type: 'null'
          title: Polytomous Model
          description: For pretest items with more scores. Left out, it is the bank's.
        common_slope:
          anyOf:
          - type: number
            maximum: 100.0
            minimum: 0.01
          - type: 'null'
          title: Common Slope
          description: The a of `1pl` and `pcm` items. Left out, it is the one that the bank's items share,
            or 1.
        population:
          $ref: '#/components/schemas/PopulationSettings'
          default:
            mean: 0.0
            sd: 1.0
            kind: empirical
            by_group: true
        ability_prior:
          $ref: '#/components/schemas/Normal'
          description: The prior inside the EAP and MAP estimates that the platform sends.
          default:
            mean: 0.0
            sd: 1.0
        ability_se:
          anyOf:
          - type: number
            maximum: 10.0
            exclusiveMinimum: 0.0
          - type: 'null'
          title: Ability Se
          description: The standard error of ability estimates that come without one.
        fixed_c:
          anyOf:
          - type: number
            exclusiveMaximum: 1.0
            minimum: 0.0
          - type: 'null'
          title: Fixed C
          description: Under the 3PL, hold c at this value instead of estimating it with a prior.
        flat_prior:
          type: boolean
          title: Flat Prior
          description: Under `bayes`, allow for flat and reversed items. Otherwise every slope is positive.
          default: true
        trust_common_slope:
          type: boolean
          title: Trust Common Slope
          description: Let `min-variance` aim `1pl` and `pcm` items as if their slopes were truly all
            alike.
          default: false
        target_se:
          anyOf:
          - type: number
            maximum: 10.0
            exclusiveMinimum: 0.0
          - type: 'null'
          title: Target Se
          description: Retire an item before N once the standard errors of a and every threshold are this
            small.
        min_responses:
          type: integer
          maximum: 1000000.0
          minimum: 30.0
          title: Min Responses
          description: The fewest responses at which `target_se` may retire an item.
          default: 100
        dif_reference:
          patternProperties:
            ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$:
              anyOf:
              - type: string
                maxLength: 256
                minLength: 1
                pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
              - type: integer
              - type: boolean
          propertyNames:
            maxLength: 64
            minLength: 1
          type: object
          maxProperties: 11
          title: Dif Reference
          description: 'Each factor''s reference level for DIF, as `{"group": "en"}`. Left out, the largest.'
          default: {}
        criteria:
          anyOf:
          - $ref: '#/components/schemas/Criteria'
          - type: 'null'
          description: What the programme accepts. Left out, no item gets a verdict or stops early.
        selector:
          type: string
          enum:
          - random
          - mfi
          - d-optimal
          - bayesian-d-optimal
          - min-variance
          title: Selector
          description: The rule that chooses an examinee's pretest items.
          default: min-variance
        estimator:
          type: string
          enum:
          - jml-itpar
          - oem
          - mml
          - bayes
          title: Estimator
          description: The method that estimates the items' parameters.
          default: bayes
        target_responses:
          type: integer
          maximum: 1000000.0
          minimum: 1.0
          title: Target Responses
          description: 'N: an item retires when this many responses count.'
          default: 500
        random_examinees:
          type: integer
          maximum: 1000000000.0
          minimum: 0.0
          title: Random Examinees
          description: 'The size of the random phase: 0 by default under `bayes`, otherwise 250.'
        update_every:
          type: integer
          maximum: 1000000.0
          minimum: 1.0
          title: Update Every
          description: An item is re-estimated after this many new responses of its own.
          default: 10
        items_per_examinee:
          type: integer
          maximum: 500.0
          minimum: 1.0
          title: Items Per Examinee
          description: The most pretest items that one examinee gets.
          default: 5
        seed:
          type: integer
          exclusiveMaximum: 3.402823669209385e+38
          minimum: 0.0
          title: Seed
          description: Fixes every random choice. Drawn when left out.
        assignment_seconds:
          type: number
          maximum: 10000000.0
          exclusiveMinimum: 0.0
          title: Assignment Seconds
          description: How long an unanswered assignment holds one of its item's N places.
          default: 1800
        max_items_in_field:
          anyOf:
          - type: integer
            maximum: 1000000.0
            minimum: 1.0
          - type: 'null'
          title: Max Items In Field
          description: Give out only this many items at a time; the rest queue in the order they were
            added.
        content_limits:
          patternProperties:
            ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$:
              type: integer
              maximum: 500.0
              minimum: 0.0
          propertyNames:
            maxLength: 256
            minLength: 1
          type: object
          maxProperties: 1000
          title: Content Limits
          description: The most pretest items that one examinee gets from each content area.
          default: {}
        max_exposure:
          anyOf:
          - type: number
            maximum: 1.0
            exclusiveMinimum: 0.0
          - type: 'null'
          title: Max Exposure
          description: The largest share of examinees, rounded up, that may get any one item.
        min_response_seconds:
          type: number
          maximum: 10000000.0
          minimum: 0.0
          title: Min Response Seconds
          description: 'An answer sent with fewer `seconds` is a rapid guess: it is stored and doesn''t
            count.'
          default: 0
        quality_checks:
          type: boolean
          title: Quality Checks
          description: Flag doubtful pretest items and drifting operational ones.
          default: true
        pause_miskeyed:
          type: boolean
          title: Pause Miskeyed
          description: Pause an item as soon as it is flagged `miskeyed`.
          default: true
        closed:
          type: boolean
          title: Closed
          description: 'The window has ended: no more items are given out, and answers still out are taken.'
          default: false
        id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Id
          description: Your name for the calibration, which its paths use.
        operational_items:
          items:
            $ref: '#/components/schemas/OperationalItem-Input'
          type: array
          maxItems: 50000
          title: Operational Items
          description: May be empty where the platform sends only ability estimates.
          default: []
        pretest_items:
          items:
            $ref: '#/components/schemas/PretestItem-Input'
          type: array
          maxItems: 50000
          title: Pretest Items
          description: The items to calibrate. More can be added later.
          default: []
      additionalProperties: false
      type: object
      required:
      - scale
      - id
      title: CalibrationCreate
      examples:
      - id: math-2027
        operational_items:
        - a: 1.1
          b: -0.4
          c: 0.0
          id: op1
        pretest_items:
        - id: new1
        - id: new2
        scale: 1.0
        target_responses: 500
    CalibrationPage:
      properties:
        calibrations:
          items:
            $ref: '#/components/schemas/CalibrationState'
          type: array
          title: Calibrations
        next:
          anyOf:
          - type: string
          - type: 'null'
          title: Next
          description: Pass this back as `after` for the next page.
      type: object
      required:
      - calibrations
      - next
      title: CalibrationPage
    CalibrationState:
      properties:
        scale:
          type: number
          maximum: 10.0
          minimum: 0.1
          title: Scale
          description: 'The constant D, for parameters coming in and going out: usually 1 or 1.702.'
        model:
          anyOf:
          - type: string
            enum:
            - 1pl
            - 2pl
            - 3pl
          - type: 'null'
          title: Model
          description: For pretest items scored 0 or 1. Left out, it is the bank's.
        polytomous_model:
          anyOf:
          - type: string
            enum:
            - pcm
            - gpcm
            - grm
          - type: 'null'
          title: Polytomous Model
          description: For pretest items with more scores. Left out, it is the bank's.
        common_slope:
          anyOf:
          - type: number
            maximum: 100.0
            minimum: 0.01
          - type: 'null'
          title: Common Slope
          description: The a of `1pl` and `pcm` items. Left out, it is the one that the bank's items share,
            or 1.
        population:
          $ref: '#/components/schemas/PopulationSettings'
          default:
            mean: 0.0
            sd: 1.0
            kind: empirical
            by_group: true
        ability_prior:
          $ref: '#/components/schemas/Normal'
          description: The prior inside the EAP and MAP estimates that the platform sends.
          default:
            mean: 0.0
            sd: 1.0
        ability_se:
          anyOf:
          - type: number
            maximum: 10.0
            exclusiveMinimum: 0.0
          - type: 'null'
          title: Ability Se
          description: The standard error of ability estimates that come without one.
        fixed_c:
          anyOf:
          - type: number
            exclusiveMaximum: 1.0
            minimum: 0.0
          - type: 'null'
          title: Fixed C
          description: Under the 3PL, hold c at this value instead of estimating it with a prior.
        flat_prior:
          type: boolean
          title: Flat Prior
          description: Under `bayes`, allow for flat and reversed items. Otherwise every slope is positive.
          default: true
        trust_common_slope:
          type: boolean
          title: Trust Common Slope
          description: Let `min-variance` aim `1pl` and `pcm` items as if their slopes were truly all
            alike.
          default: false
        target_se:
          anyOf:
          - type: number
            maximum: 10.0
            exclusiveMinimum: 0.0
          - type: 'null'
          title: Target Se
          description: Retire an item before N once the standard errors of a and every threshold are this
            small.
        min_responses:
          type: integer
          maximum: 1000000.0
          minimum: 30.0
          title: Min Responses
          description: The fewest responses at which `target_se` may retire an item.
          default: 100
        dif_reference:
          patternProperties:
            ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$:
              type: string
              maxLength: 256
              minLength: 1
              pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          propertyNames:
            maxLength: 64
            minLength: 1
          type: object
          maxProperties: 11
          title: Dif Reference
          description: 'Each factor''s reference level for DIF, as `{"group": "en"}`. Left out, the largest.'
          default: {}
        criteria:
          anyOf:
          - $ref: '#/components/schemas/Criteria'
          - type: 'null'
          description: What the programme accepts. Left out, no item gets a verdict or stops early.
        selector:
          type: string
          enum:
          - random
          - mfi
          - d-optimal
          - bayesian-d-optimal
          - min-variance
          title: Selector
          description: The rule that chooses an examinee's pretest items.
          default: min-variance
        estimator:
          type: string
          enum:
          - jml-itpar
          - oem
          - mml
          - bayes
          title: Estimator
          description: The method that estimates the items' parameters.
          default: bayes
        target_responses:
          type: integer
          maximum: 1000000.0
          minimum: 1.0
          title: Target Responses
          description: 'N: an item retires when this many responses count.'
          default: 500
        random_examinees:
          type: integer
          maximum: 1000000000.0
          minimum: 0.0
          title: Random Examinees
          description: 'The size of the random phase: 0 by default under `bayes`, otherwise 250.'
        update_every:
          type: integer
          maximum: 1000000.0
          minimum: 1.0
          title: Update Every
          description: An item is re-estimated after this many new responses of its own.
          default: 10
        items_per_examinee:
          type: integer
          maximum: 500.0
          minimum: 1.0
          title: Items Per Examinee
          description: The most pretest items that one examinee gets.
          default: 5
        seed:
          type: integer
          exclusiveMaximum: 3.402823669209385e+38
          minimum: 0.0
          title: Seed
          description: Fixes every random choice. Drawn when left out.
        assignment_seconds:
          type: number
          maximum: 10000000.0
          exclusiveMinimum: 0.0
          title: Assignment Seconds
          description: How long an unanswered assignment holds one of its item's N places.
          default: 1800
        max_items_in_field:
          anyOf:
          - type: integer
            maximum: 1000000.0
            minimum: 1.0
          - type: 'null'
          title: Max Items In Field
          description: Give out only this many items at a time; the rest queue in the order they were
            added.
        content_limits:
          patternProperties:
            ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$:
              type: integer
              maximum: 500.0
              minimum: 0.0
          propertyNames:
            maxLength: 256
            minLength: 1
          type: object
          maxProperties: 1000
          title: Content Limits
          description: The most pretest items that one examinee gets from each content area.
          default: {}
        max_exposure:
          anyOf:
          - type: number
            maximum: 1.0
            exclusiveMinimum: 0.0
          - type: 'null'
          title: Max Exposure
          description: The largest share of examinees, rounded up, that may get any one item.
        min_response_seconds:
          type: number
          maximum: 10000000.0
          minimum: 0.0
          title: Min Response Seconds
          description: 'An answer sent with fewer `seconds` is a rapid guess: it is stored and doesn''t
            count.'
          default: 0
        quality_checks:
          type: boolean
          title: Quality Checks
          description: Flag doubtful pretest items and drifting operational ones.
          default: true
        pause_miskeyed:
          type: boolean
          title: Pause Miskeyed
          description: Pause an item as soon as it is flagged `miskeyed`.
          default: true
        closed:
          type: boolean
          title: Closed
          description: 'The window has ended: no more items are given out, and answers still out are taken.'
          default: false
        id:
          type: string
          title: Id
        created_at:
          type: string
          format: date-time
          title: Created At
        phase:
          type: string
          enum:
          - random
          - adaptive
          - complete
          title: Phase
          description: It is `complete` once no item is active or paused.
        examinees:
          type: integer
          title: Examinees
          description: How many were given a pretest item.
        arrivals:
          type: integer
          title: Arrivals
          description: How many arrived, with or without getting one.
        answers:
          type: integer
          title: Answers
          description: Pretest answers received, whether or not they count.
        examinees_from_files:
          type: integer
          title: Examinees From Files
          description: Those who came in files of responses. They are in neither count above.
          default: 0
        responses_from_files:
          type: integer
          title: Responses From Files
          description: The pretest responses that came in files, whether or not they count.
          default: 0
        items_by_status:
          additionalProperties:
            type: integer
          propertyNames:
            enum:
            - active
            - paused
            - retired
            - withdrawn
            - approved
          type: object
          title: Items By Status
          description: How many pretest items have each status.
        populations:
          items:
            $ref: '#/components/schemas/LearnedPopulation'
          type: array
          title: Populations
          description: The examinees' ability as learned so far, in all and by group.
        warnings:
          items:
            type: string
          type: array
          title: Warnings
          description: Doubts about the bank as a whole and, in the reply to a create, about the items
            sent.
      type: object
      required:
      - scale
      - id
      - created_at
      - phase
      - examinees
      - arrivals
      - answers
      - items_by_status
      - populations
      title: CalibrationState
    Correction:
      properties:
        id:
          anyOf:
          - type: integer
          - type: 'null'
          title: Id
          description: "For `DELETE \u2026/corrections/{id}`. Null in a dry run."
        dry_run:
          type: boolean
          title: Dry Run
          description: True where nothing was changed, and the reply says what would be.
          default: false
        responses:
          type: integer
          title: Responses
          description: How many responses were rescored, left out or brought back.
        items:
          items:
            $ref: '#/components/schemas/ItemEffect'
          type: array
          title: Items
          description: The pretest items that are estimated afresh.
        bank:
          items:
            $ref: '#/components/schemas/ItemValues'
          type: array
          title: Bank
          description: Where a bank revision is undone, the first 100 items that change.
        refitting:
          type: integer
          title: Refitting
          description: How many of `items` were still being refitted when the reply had waited 25 s.
          default: 0
        warnings:
          items:
            type: string
          type: array
          title: Warnings
      type: object
      required:
      - responses
      title: Correction
    CorrectionList:
      properties:
        corrections:
          items:
            $ref: '#/components/schemas/PastCorrection'
          type: array
          title: Corrections
      type: object
      required:
      - corrections
      title: CorrectionList
    Criteria:
      properties:
        min_a:
          anyOf:
          - type: number
            maximum: 100.0
            minimum: 0.0
          - type: 'null'
          title: Min A
          description: On the calibration's `scale`. Where the model fixes a, the slope is fitted freely.
        max_a:
          anyOf:
          - type: number
            maximum: 100.0
            minimum: 0.0
          - type: 'null'
          title: Max A
        min_b:
          anyOf:
          - type: number
            maximum: 10.0
            minimum: -10.0
          - type: 'null'
          title: Min B
          description: An item with more than two scores is judged by the mean of its thresholds.
        max_b:
          anyOf:
          - type: number
            maximum: 10.0
            minimum: -10.0
          - type: 'null'
          title: Max B
        max_c:
          anyOf:
          - type: number
            maximum: 1.0
            minimum: 0.0
          - type: 'null'
          title: Max C
        max_se:
          anyOf:
          - type: number
            maximum: 10.0
            exclusiveMinimum: 0.0
          - type: 'null'
          title: Max Se
          description: For the standard errors of a and of every threshold.
        min_p_value:
          anyOf:
          - type: number
            maximum: 1.0
            minimum: 0.0
          - type: 'null'
          title: Min P Value
          description: This and the point-biserial are the adjusted ones, which the whole population would
            show.
        max_p_value:
          anyOf:
          - type: number
            maximum: 1.0
            minimum: 0.0
          - type: 'null'
          title: Max P Value
        min_point_biserial:
          anyOf:
          - type: number
            maximum: 1.0
            minimum: 0.0
          - type: 'null'
          title: Min Point Biserial
        min_infit:
          anyOf:
          - type: number
            maximum: 100.0
            minimum: 0.0
          - type: 'null'
          title: Min Infit
        max_infit:
          anyOf:
          - type: number
            maximum: 100.0
            minimum: 0.0
          - type: 'null'
          title: Max Infit
        min_outfit:
          anyOf:
          - type: number
            maximum: 100.0
            minimum: 0.0
          - type: 'null'
          title: Min Outfit
        max_outfit:
          anyOf:
          - type: number
            maximum: 100.0
            minimum: 0.0
          - type: 'null'
          title: Max Outfit
        max_dif_class:
          anyOf:
          - type: string
            enum:
            - A
            - B
          - type: 'null'
          title: Max Dif Class
          description: The worst ETS class allowed in any comparison.
        reject_flags:
          items:
            type: string
            enum:
            - miskeyed
            - at_bound
            - fit_failed
            - flat_slope
            - too_easy
            - too_hard
            - unused_score
            - disordered_steps
            - misfit
            - dif
            - dependent
            - often_omitted
          type: array
          maxItems: 50
          title: Reject Flags
          description: Flags that fail an item. `miskeyed`, `at_bound` and `fit_failed` always do.
          default: []
        min_responses:
          anyOf:
          - type: integer
            maximum: 1000000.0
            minimum: 1.0
          - type: 'null'
          title: Min Responses
          description: 'The fewest on which an item may pass. Left out: the setting `min_responses`, or
            a lower N.'
        stop_early:
          type: boolean
          title: Stop Early
          description: Retire an item as soon as it clearly can't pass.
          default: true
      additionalProperties: false
      type: object
      title: Criteria
      description: A value on a limit passes. A criterion that is left out doesn't apply.
    DifComparison:
      properties:
        factor:
          type: string
          title: Factor
          description: '`group`, or the name of an attribute.'
        level:
          type: string
          title: Level
        reference:
          type: string
          title: Reference
        responses:
          type: integer
          title: Responses
        reference_responses:
          type: integer
          title: Reference Responses
        delta:
          type: number
          title: Delta
          description: On the ETS delta scale, for each further point. Negative where the level does worse.
        se_delta:
          type: number
          title: Se Delta
        smd:
          type: number
          title: Smd
          description: 'The standardised mean difference: the level''s mean score less the reference''s,
            in points.'
        effect_size:
          type: number
          title: Effect Size
          description: '`smd` over the SD of the item''s score.'
        se_effect_size:
          type: number
          title: Se Effect Size
        p:
          type: number
          title: P
          description: Of the test that the item is fair to this level, with no allowance for other comparisons.
        ets_class:
          type: string
          enum:
          - A
          - B
          - C
          title: Ets Class
          description: By `delta` for a 0/1 item, and otherwise by `effect_size`.
        flagged:
          type: boolean
          title: Flagged
          description: Whether it raises the item's `dif` flag, which allows for all the comparisons made.
      type: object
      required:
      - factor
      - level
      - reference
      - responses
      - reference_responses
      - delta
      - se_delta
      - smd
      - effect_size
      - se_effect_size
      - p
      - ets_class
      - flagged
      title: DifComparison
      description: One level of a factor against equally able examinees of the reference level.
    DriftStatistics:
      properties:
        shift:
          type: number
          title: Shift
          description: The change in b. Without a `drift` flag it is one scoring step, short of a large
            change.
        se:
          type: number
          title: Se
          description: Of the shift, with the error of the bank's own parameters.
        infit:
          type: number
          title: Infit
          description: A mean square, which is 1 where the bank's curve holds.
      type: object
      required:
      - shift
      - se
      - infit
      title: DriftStatistics
      description: How a bank item's latest responses depart from its parameters.
    Erasure:
      properties:
        id:
          anyOf:
          - type: integer
          - type: 'null'
          title: Id
          description: "For `DELETE \u2026/corrections/{id}`. Null in a dry run."
        dry_run:
          type: boolean
          title: Dry Run
          description: True where nothing was changed, and the reply says what would be.
          default: false
        responses:
          type: integer
          title: Responses
          description: How many responses were rescored, left out or brought back.
        items:
          items:
            $ref: '#/components/schemas/ItemEffect'
          type: array
          title: Items
          description: The pretest items that are estimated afresh.
        bank:
          items:
            $ref: '#/components/schemas/ItemValues'
          type: array
          title: Bank
          description: Where a bank revision is undone, the first 100 items that change.
        refitting:
          type: integer
          title: Refitting
          description: How many of `items` were still being refitted when the reply had waited 25 s.
          default: 0
        warnings:
          items:
            type: string
          type: array
          title: Warnings
        examinees:
          type: integer
          title: Examinees
          description: How many examinees were found and erased.
      type: object
      required:
      - responses
      - examinees
      title: Erasure
    EstimatePage:
      properties:
        estimates:
          items:
            $ref: '#/components/schemas/PastEstimate'
          type: array
          title: Estimates
        next:
          anyOf:
          - type: integer
          - type: 'null'
          title: Next
          description: Pass this back as `after` for the next page.
      type: object
      required:
      - estimates
      - next
      title: EstimatePage
    Event:
      properties:
        id:
          type: integer
          title: Id
          description: Rises with each event of the calibration, and serves as `after`.
        at:
          type: string
          format: date-time
          title: At
        kind:
          type: string
          title: Kind
          description: 'Of the calibration: `created`, `settings_changed`, `closed`, `opened`, `random_phase_ended`

            and `bank_revised`. Of an item: `added`, `changed`, `queued`, `admitted`, `paused`, `resumed`,

            `retired`, `stopped_early`, `withdrawn`, `reopened`, `approved`, `unapproved`, `flagged`,

            `unflagged`, `key_confirmed`, `key_doubted` and `key_mended`. Of responses: `responses_loaded`,

            `responses_placed` (by a higher N), `corrected`, `undone` and `erased`.'
        item:
          anyOf:
          - type: string
          - type: 'null'
          title: Item
          description: Null for an event of the whole calibration, or of several items.
        key_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Key Id
          description: The key that asked for it. Null where the service acted on its own.
        key_label:
          anyOf:
          - type: string
          - type: 'null'
          title: Key Label
        note:
          anyOf:
          - type: string
          - type: 'null'
          title: Note
        before:
          additionalProperties: true
          type: object
          title: Before
          description: The earlier values of what changed.
        after:
          additionalProperties: true
          type: object
          title: After
          description: The new values, or else the event's details.
        items:
          items:
            $ref: '#/components/schemas/ItemValues'
          type: array
          title: Items
          description: For an event of several items, the first 100. Each item's own history has its values.
      type: object
      required:
      - id
      - at
      - kind
      - item
      - key_id
      - key_label
      - note
      - before
      - after
      title: Event
    EventPage:
      properties:
        events:
          items:
            $ref: '#/components/schemas/Event'
          type: array
          title: Events
        next:
          anyOf:
          - type: integer
          - type: 'null'
          title: Next
          description: Pass this back as `after`, now or at the next poll. Null when there was nothing
            new.
      type: object
      required:
      - events
      - next
      title: EventPage
    ExamineeState:
      properties:
        id:
          type: string
          title: Id
        next_item:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Item
          description: 'Null is final: the examinee has no more pretest items.'
        remaining:
          type: integer
          title: Remaining
          description: The most items still to come, `next_item` included.
        reason:
          anyOf:
          - type: string
            enum:
            - done
            - no_items
            - closed
          - type: 'null'
          title: Reason
          description: Why `next_item` is null. Absent otherwise.
        items:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          title: Items
          description: With `prefetch`, every assigned item not yet answered. Absent otherwise.
      type: object
      required:
      - id
      - next_item
      - remaining
      title: ExamineeState
      examples:
      - id: e1
        next_item: new2
        remaining: 5
    Examinees:
      properties:
        note:
          anyOf:
          - type: string
            maxLength: 2000
            pattern: ^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]*$
          - type: 'null'
          title: Note
          description: Why, for the history. It outlives an erasure, so name no examinee in it.
        examinees:
          items:
            type: string
            maxLength: 128
            minLength: 1
            pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          type: array
          maxItems: 10000
          minItems: 1
          title: Examinees
          description: Their ids.
      additionalProperties: false
      type: object
      required:
      - examinees
      title: Examinees
      examples:
      - examinees:
        - e1
    Figures:
      properties:
        p_value:
          anyOf:
          - type: number
          - type: 'null'
          title: P Value
        point_biserial:
          anyOf:
          - type: number
          - type: 'null'
          title: Point Biserial
        adjusted_p_value:
          anyOf:
          - type: number
          - type: 'null'
          title: Adjusted P Value
        adjusted_point_biserial:
          anyOf:
          - type: number
          - type: 'null'
          title: Adjusted Point Biserial
        infit:
          anyOf:
          - type: number
          - type: 'null'
          title: Infit
        outfit:
          anyOf:
          - type: number
          - type: 'null'
          title: Outfit
      type: object
      required:
      - p_value
      - point_biserial
      - adjusted_p_value
      - adjusted_point_biserial
      - infit
      - outfit
      title: Figures
      description: The main `statistics` of an item. An open item's may lack its latest responses.
    Finding:
      properties:
        flag:
          type: string
          title: Flag
        evidence:
          type: string
          title: Evidence
          description: In plain words.
      type: object
      required:
      - flag
      - evidence
      title: Finding
    Group:
      properties:
        name:
          type: string
          title: Name
        responses:
          type: integer
          title: Responses
        theta:
          type: number
          title: Theta
        observed:
          type: number
          title: Observed
        expected:
          anyOf:
          - type: number
          - type: 'null'
          title: Expected
      type: object
      required:
      - name
      - responses
      - theta
      - observed
      - expected
      title: Group
    Health:
      properties:
        status:
          type: string
          title: Status
          default: ok
      type: object
      title: Health
    Inspection:
      properties:
        layout:
          type: string
          title: Layout
          description: The one found, or the one asked for.
        count:
          type: integer
          title: Count
          description: Of the items in the file. The lists hold the first `limit`.
        operational_items:
          items:
            $ref: '#/components/schemas/OperationalItem-Output'
          type: array
          title: Operational Items
          default: []
        pretest_items:
          items:
            $ref: '#/components/schemas/PretestItem-Output'
          type: array
          title: Pretest Items
          default: []
        responses:
          items:
            $ref: '#/components/schemas/ReadResponse'
          type: array
          title: Responses
          default: []
        examinees:
          type: integer
          title: Examinees
          description: In a response file.
          default: 0
        response_count:
          type: integer
          title: Response Count
          description: In a response file. `responses` holds the first `limit`.
          default: 0
        left_out_columns:
          items:
            type: string
          type: array
          title: Left Out Columns
          default: []
        extra_columns:
          items:
            type: string
          type: array
          title: Extra Columns
          description: Those kept as text, under each item's `extra`.
          default: []
        left_out_rows:
          additionalProperties:
            items:
              type: string
            type: array
          type: object
          title: Left Out Rows
          description: 'By the reason: each row''s item, or else its place.'
          default: {}
        warnings:
          items:
            type: string
          type: array
          title: Warnings
          description: All of that in sentences, any doubts, and what is left out of a response file.
      type: object
      required:
      - layout
      - count
      - warnings
      title: Inspection
    ItemAction:
      properties:
        note:
          anyOf:
          - type: string
            maxLength: 2000
            pattern: ^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]*$
          - type: 'null'
          title: Note
          description: Why, for the history. It outlives an erasure, so name no examinee in it.
        action:
          type: string
          enum:
          - pause
          - resume
          - withdraw
          - reopen
          - retire
          - approve
          - unapprove
          title: Action
        items:
          anyOf:
          - items:
              type: string
              maxLength: 128
              minLength: 1
              pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
            type: array
            maxItems: 10000
            minItems: 1
          - type: 'null'
          title: Items
          description: If one of them can't take the action, none does.
        seen:
          anyOf:
          - items:
              $ref: '#/components/schemas/SeenItem'
            type: array
            maxItems: 10000
            minItems: 1
          - type: 'null'
          title: Seen
          description: 'In place of `items`: those that have changed since, or can''t take the action,
            are skipped.'
        verdict:
          anyOf:
          - type: string
            enum:
            - pass
            - fail
            - undecided
          - type: 'null'
          title: Verdict
          description: 'In place of `items`: all that have this verdict, and whose status allows the action.'
        target_responses:
          anyOf:
          - type: integer
            maximum: 1000000.0
            minimum: 1.0
          - type: 'null'
          title: Target Responses
          description: 'For `reopen`, which needs it: the items'' new N.'
        force:
          type: boolean
          title: Force
          description: 'For `approve`: accept an item flagged `miskeyed`, `at_bound` or `fit_failed`.'
          default: false
        decision:
          anyOf:
          - type: string
            enum:
            - rescore
            - drop
            - key_is_right
          - type: 'null'
          title: Decision
          description: 'For `resume` and `reopen`, what becomes of a `miskeyed` item''s responses so far:
            `rescore`

            reverses their scores, `drop` stops counting them, and `key_is_right` keeps them.'
      additionalProperties: false
      type: object
      required:
      - action
      title: ItemAction
      examples:
      - action: pause
        items:
        - new1
    ItemChange:
      properties:
        id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Id
        label:
          anyOf:
          - type: string
            maxLength: 256
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - type: 'null'
          title: Label
          description: Free text for people; the engine ignores it.
        content:
          anyOf:
          - type: string
            maxLength: 256
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - type: 'null'
          title: Content
          description: The content area, for `content_limits`.
        enemies:
          items:
            type: string
            maxLength: 128
            minLength: 1
            pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          type: array
          maxItems: 5000
          title: Enemies
          description: Items that no examinee may meet together with this one. Naming either side is enough.
        key:
          anyOf:
          - type: string
            maxLength: 256
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - type: integer
          - items:
              anyOf:
              - type: string
                maxLength: 256
                minLength: 1
                pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
              - type: integer
            type: array
            maxItems: 100
            minItems: 1
          - type: 'null'
          title: Key
          description: The right option, or a list of options that are all right.
        b_guess:
          anyOf:
          - type: number
            maximum: 10.0
            minimum: -10.0
          - type: 'null'
          title: B Guess
          description: The author's guess of the difficulty, which centres the item's prior.
        max_score:
          type: integer
          maximum: 20.0
          minimum: 1.0
          title: Max Score
          description: The item is scored 0 to this.
        model:
          anyOf:
          - type: string
            enum:
            - 1pl
            - 2pl
            - 3pl
            - pcm
            - gpcm
            - grm
          - type: 'null'
          title: Model
          description: 'Left out: the calibration''s `model` for a 0/1 item, and otherwise its `polytomous_model`.'
        set:
          anyOf:
          - type: string
            maxLength: 256
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - type: 'null'
          title: Set
          description: Items with the same `set` are given whole, one after another, in the order added.
        groups:
          items:
            type: string
            maxLength: 256
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          type: array
          maxItems: 5000
          title: Groups
          description: 'Only examinees whose `group` is one of these get the item. Empty: anyone.'
        requires:
          items:
            type: string
            maxLength: 128
            minLength: 1
            pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          type: array
          maxItems: 5000
          title: Requires
          description: 'Only examinees who met one of these operational items get the item. Empty: anyone.'
        note:
          anyOf:
          - type: string
            maxLength: 2000
            pattern: ^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]*$
          - type: 'null'
          title: Note
          description: Why, for the history. It outlives an erasure, so name no examinee in it.
      additionalProperties: false
      type: object
      title: ItemChange
      description: The fields to change. `id`, `max_score` and `model` are fixed.
      examples:
      - content: geometry
    ItemCurve:
      properties:
        responses:
          type: integer
          title: Responses
          description: 'How many `bins` and `groups` rest on: the item''s latest, up to 10,000.'
        partial:
          type: boolean
          title: Partial
          description: Whether the item has more than those.
        theta:
          items:
            type: number
          type: array
          title: Theta
        population:
          items:
            type: number
          type: array
          title: Population
          description: The density of all examinees' ability at each `theta`.
        band:
          anyOf:
          - $ref: '#/components/schemas/Band'
          - type: 'null'
          description: Null before a first estimate.
        scores:
          items:
            items:
              type: number
            type: array
          type: array
          title: Scores
          description: For each score from 0 up, its chance at each `theta`. Empty before a first estimate.
        bins:
          items:
            $ref: '#/components/schemas/AbilityBin'
          type: array
          title: Bins
        groups:
          items:
            $ref: '#/components/schemas/Group'
          type: array
          title: Groups
          description: The 20 largest.
      type: object
      required:
      - responses
      - partial
      - theta
      - population
      - band
      - scores
      - bins
      - groups
      title: ItemCurve
    ItemEffect:
      properties:
        item:
          type: string
          title: Item
        changed:
          type: integer
          title: Changed
          description: How many of its responses change. With 0, only the abilities behind them do.
        before:
          type: integer
          title: Before
          description: How many counted.
        after:
          type: integer
          title: After
          description: How many count now.
      type: object
      required:
      - item
      - changed
      - before
      - after
      title: ItemEffect
    ItemPage:
      properties:
        items:
          items:
            $ref: '#/components/schemas/ItemState'
          type: array
          title: Items
        next:
          anyOf:
          - type: string
          - type: 'null'
          title: Next
          description: Pass this back as `after` for the next page.
      type: object
      required:
      - items
      title: ItemPage
    ItemState:
      properties:
        a:
          anyOf:
          - type: number
          - type: 'null'
          title: A
        b:
          anyOf:
          - type: number
          - type: 'null'
          title: B
          description: The mean of the thresholds.
        c:
          anyOf:
          - type: number
          - type: 'null'
          title: C
        se_a:
          anyOf:
          - type: number
          - type: 'null'
          title: Se A
        se_b:
          anyOf:
          - type: number
          - type: 'null'
          title: Se B
        se_c:
          anyOf:
          - type: number
          - type: 'null'
          title: Se C
        thresholds:
          anyOf:
          - items:
              type: number
            type: array
          - type: 'null'
          title: Thresholds
          description: One for each step up in score. A 0/1 item's only one is b.
        se_thresholds:
          anyOf:
          - items:
              type: number
            type: array
          - type: 'null'
          title: Se Thresholds
        verdict:
          type: string
          enum:
          - pass
          - fail
          - undecided
          title: Verdict
          description: Against the calibration's `criteria`. Without criteria, every item is undecided.
          default: undecided
        reasons:
          items:
            $ref: '#/components/schemas/Reason'
          type: array
          title: Reasons
          description: Why it fails or is undecided.
        stopped_early:
          type: boolean
          title: Stopped Early
          description: Retired before N, since it clearly can't pass.
          default: false
        dif:
          items:
            $ref: '#/components/schemas/DifComparison'
          type: array
          title: Dif
          description: From the item's last full check.
        dif_class:
          anyOf:
          - type: string
            enum:
            - A
            - B
            - C
          - type: 'null'
          title: Dif Class
          description: The worst class in `dif`.
        id:
          type: string
          title: Id
        model:
          type: string
          title: Model
        max_score:
          type: integer
          title: Max Score
        status:
          type: string
          enum:
          - active
          - paused
          - retired
          - withdrawn
          - approved
          title: Status
        actions:
          items:
            type: string
            enum:
            - pause
            - resume
            - withdraw
            - reopen
            - retire
            - approve
            - unapprove
          type: array
          title: Actions
          description: Those that it can take now.
        needs_decision:
          type: boolean
          title: Needs Decision
          description: Flagged `miskeyed`, so that `resume` and `reopen` need a `decision`.
          default: false
        refitting:
          type: boolean
          title: Refitting
          description: Its responses have changed, and its estimate and flags are not yet those that follow.
          default: false
        queued:
          type: boolean
          title: Queued
          description: Active, but waiting for room under `max_items_in_field`.
        starved:
          type: boolean
          title: Starved
          description: Active, but none of the last 200 arrivals could have been given it.
          default: false
        responses:
          type: integer
          title: Responses
          description: The number that count.
        target_responses:
          type: integer
          title: Target Responses
          description: The item's N.
        omitted:
          type: integer
          title: Omitted
          description: Answers with a null score.
        pending:
          type: integer
          title: Pending
          description: Answers that hold a place until their score comes.
          default: 0
        reserved:
          type: integer
          title: Reserved
          description: Places held by unanswered assignments.
        flags:
          items:
            type: string
          type: array
          title: Flags
        findings:
          items:
            $ref: '#/components/schemas/Finding'
          type: array
          title: Findings
          description: Each flag with its evidence.
        label:
          anyOf:
          - type: string
          - type: 'null'
          title: Label
        content:
          anyOf:
          - type: string
          - type: 'null'
          title: Content
        enemies:
          items:
            type: string
          type: array
          title: Enemies
        b_guess:
          anyOf:
          - type: number
          - type: 'null'
          title: B Guess
        set:
          anyOf:
          - type: string
          - type: 'null'
          title: Set
        groups:
          items:
            type: string
          type: array
          title: Groups
        requires:
          items:
            type: string
          type: array
          title: Requires
        key:
          anyOf:
          - type: string
          - items:
              type: string
            type: array
          - type: 'null'
          title: Key
        suggested_key:
          anyOf:
          - type: string
          - items:
              type: string
            type: array
          - type: 'null'
          title: Suggested Key
          description: 'Null unless the responses clearly point to another option. A list: these all look
            right.'
        statistics:
          anyOf:
          - $ref: '#/components/schemas/Statistics'
          - type: 'null'
          description: Always there for one item. A list has them with `?statistics=true`.
      type: object
      required:
      - id
      - model
      - max_score
      - status
      - actions
      - queued
      - responses
      - target_responses
      - omitted
      - reserved
      - flags
      - findings
      - label
      - content
      - enemies
      - b_guess
      title: ItemState
    ItemValues:
      properties:
        item:
          type: string
          title: Item
        before:
          additionalProperties: true
          type: object
          title: Before
        after:
          additionalProperties: true
          type: object
          title: After
      type: object
      required:
      - item
      - before
      - after
      title: ItemValues
    ItemsAccepted:
      properties:
        changed:
          type: integer
          title: Changed
          description: 'How many were new or different: `added` plus `revised`.'
        added:
          type: integer
          title: Added
          description: How many were new.
        revised:
          type: integer
          title: Revised
          description: How many were known, and now differ.
        warnings:
          items:
            type: string
          type: array
          title: Warnings
          description: Doubts about the items, and what was left out of a file.
      type: object
      required:
      - changed
      - added
      - revised
      - warnings
      title: ItemsAccepted
    KeyConfirmation:
      properties:
        note:
          anyOf:
          - type: string
            maxLength: 2000
            pattern: ^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]*$
          - type: 'null'
          title: Note
          description: Why, for the history. It outlives an erasure, so name no examinee in it.
        key_is_right:
          type: boolean
          title: Key Is Right
          description: False takes an earlier confirmation back.
      additionalProperties: false
      type: object
      required:
      - key_is_right
      title: KeyConfirmation
      examples:
      - key_is_right: true
    KeyCreate:
      properties:
        role:
          type: string
          enum:
          - admin
          - delivery
          - viewer
          title: Role
          description: A `viewer` reads items, statistics, reports and history, and changes nothing.
        label:
          anyOf:
          - type: string
            maxLength: 256
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - type: 'null'
          title: Label
          description: What the key is for. The history shows it beside the key's actions.
        calibrations:
          anyOf:
          - items:
              type: string
              maxLength: 128
              minLength: 1
              pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
            type: array
            maxItems: 1000
            minItems: 1
          - type: 'null'
          title: Calibrations
          description: Limit the key to these calibrations, which need not exist yet.
      additionalProperties: false
      type: object
      required:
      - role
      title: KeyCreate
      examples:
      - role: delivery
    KeyList:
      properties:
        keys:
          items:
            $ref: '#/components/schemas/KeyState'
          type: array
          title: Keys
      type: object
      required:
      - keys
      title: KeyList
    KeyRights:
      properties:
        id:
          type: string
          title: Id
        role:
          type: string
          enum:
          - admin
          - delivery
          - viewer
          title: Role
        label:
          anyOf:
          - type: string
          - type: 'null'
          title: Label
        calibrations:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          title: Calibrations
          description: Those that it is limited to. Null for all.
      type: object
      required:
      - id
      - role
      - label
      - calibrations
      title: KeyRights
    KeyState:
      properties:
        id:
          type: string
          title: Id
        role:
          type: string
          enum:
          - admin
          - delivery
          - viewer
          title: Role
        label:
          anyOf:
          - type: string
          - type: 'null'
          title: Label
        calibrations:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          title: Calibrations
          description: Those that it is limited to. Null for all.
        created_at:
          type: string
          format: date-time
          title: Created At
        revoked_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Revoked At
      type: object
      required:
      - id
      - role
      - label
      - calibrations
      - created_at
      - revoked_at
      title: KeyState
    LearnedPopulation:
      properties:
        group:
          anyOf:
          - type: string
          - type: 'null'
          title: Group
          description: Null for all together.
        examinees:
          type: integer
          title: Examinees
          description: How many have been learned from. Up to 250 more may be waiting for the next update.
        mean:
          type: number
          title: Mean
        sd:
          type: number
          title: Sd
      type: object
      required:
      - group
      - examinees
      - mean
      - sd
      title: LearnedPopulation
      description: Of true ability. After a change of cohort, `mean` and `sd` are the latest cohort's.
    Neighbours:
      properties:
        previous:
          anyOf:
          - type: string
          - type: 'null'
          title: Previous
        next:
          anyOf:
          - type: string
          - type: 'null'
          title: Next
        position:
          type: integer
          title: Position
          description: From 1.
        matching:
          type: integer
          title: Matching
      type: object
      required:
      - previous
      - next
      - position
      - matching
      title: Neighbours
      description: An item's place in a table. It has one even where it no longer passes the filters.
    NewItems:
      properties:
        note:
          anyOf:
          - type: string
            maxLength: 2000
            pattern: ^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]*$
          - type: 'null'
          title: Note
          description: Why, for the history. It outlives an erasure, so name no examinee in it.
        items:
          items:
            $ref: '#/components/schemas/PretestItem-Input'
          type: array
          maxItems: 50000
          minItems: 1
          title: Items
      additionalProperties: false
      type: object
      required:
      - items
      title: NewItems
      examples:
      - items:
        - content: algebra
          id: new3
    NewKey:
      properties:
        id:
          type: string
          title: Id
        role:
          type: string
          enum:
          - admin
          - delivery
          - viewer
          title: Role
        label:
          anyOf:
          - type: string
          - type: 'null'
          title: Label
        calibrations:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          title: Calibrations
          description: Those that it is limited to. Null for all.
        created_at:
          type: string
          format: date-time
          title: Created At
        revoked_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Revoked At
        key:
          type: string
          title: Key
          description: Shown only here.
      type: object
      required:
      - id
      - role
      - label
      - calibrations
      - created_at
      - revoked_at
      - key
      title: NewKey
    Normal:
      properties:
        mean:
          type: number
          maximum: 10.0
          minimum: -10.0
          title: Mean
          default: 0.0
        sd:
          type: number
          maximum: 10.0
          minimum: 0.1
          title: Sd
          default: 1.0
      additionalProperties: false
      type: object
      title: Normal
    OperationalItem-Input:
      properties:
        id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Id
        label:
          anyOf:
          - type: string
            maxLength: 256
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - type: 'null'
          title: Label
          description: Free text for people; the engine ignores it.
        content:
          anyOf:
          - type: string
            maxLength: 256
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - type: 'null'
          title: Content
          description: The content area, for `content_limits`.
        enemies:
          items:
            type: string
            maxLength: 128
            minLength: 1
            pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          type: array
          maxItems: 5000
          title: Enemies
          description: Items that no examinee may meet together with this one. Naming either side is enough.
          default: []
        key:
          anyOf:
          - type: string
            maxLength: 256
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - type: integer
          - items:
              anyOf:
              - type: string
                maxLength: 256
                minLength: 1
                pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
              - type: integer
            type: array
            maxItems: 100
            minItems: 1
          - type: 'null'
          title: Key
          description: The right option, or a list of options that are all right.
        model:
          anyOf:
          - type: string
            enum:
            - 1pl
            - 2pl
            - 3pl
            - pcm
            - gpcm
            - grm
          - type: 'null'
          title: Model
          description: Needed with more than one threshold. Otherwise it follows from a and c.
        a:
          type: number
          maximum: 1000.0
          minimum: -1000.0
          title: A
          description: The slope, or discrimination.
          default: 1.0
        thresholds:
          anyOf:
          - items:
              type: number
              maximum: 1000000.0
              minimum: -1000000.0
            type: array
            maxItems: 20
            minItems: 1
          - type: 'null'
          title: Thresholds
          description: With k thresholds, the item is scored 0 to k.
        b:
          type: number
          maximum: 1000000.0
          minimum: -1000000.0
          title: B
          description: The mean of the thresholds.
        c:
          type: number
          exclusiveMaximum: 1.0
          minimum: 0.0
          title: C
          description: The lower asymptote, or guessing parameter.
          default: 0.0
        max_score:
          anyOf:
          - type: integer
            maximum: 20.0
            minimum: 1.0
          - type: 'null'
          title: Max Score
          description: If it is sent, it must be the number of thresholds.
        se_a:
          anyOf:
          - type: number
            maximum: 1000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Se A
          description: The standard errors tell the check for drift how exact the parameters are.
        se_b:
          anyOf:
          - type: number
            maximum: 1000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Se B
        se_thresholds:
          anyOf:
          - items:
              type: number
              maximum: 1000000000000.0
              minimum: 0.0
            type: array
            maxItems: 20
          - type: 'null'
          title: Se Thresholds
        extra:
          anyOf:
          - patternProperties:
              ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$:
                type: string
                maxLength: 4000
                pattern: ^[^\x00-\x08\x0b-\x1f]*$
            propertyNames:
              maxLength: 128
              minLength: 1
            type: object
            maxProperties: 100
          - type: 'null'
          title: Extra
          description: The bank's own columns, which exports give back. A revision changes only the names
            sent.
      additionalProperties: false
      type: object
      required:
      - id
      title: OperationalItem
      description: An item with known parameters, on the calibration's `scale`. It has `b` or `thresholds`.
    OperationalItem-Output:
      properties:
        id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Id
        label:
          anyOf:
          - type: string
            maxLength: 256
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - type: 'null'
          title: Label
          description: Free text for people; the engine ignores it.
        content:
          anyOf:
          - type: string
            maxLength: 256
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - type: 'null'
          title: Content
          description: The content area, for `content_limits`.
        enemies:
          items:
            type: string
            maxLength: 128
            minLength: 1
            pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          type: array
          maxItems: 5000
          title: Enemies
          description: Items that no examinee may meet together with this one. Naming either side is enough.
          default: []
        key:
          anyOf:
          - type: string
            maxLength: 256
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - items:
              type: string
              maxLength: 256
              minLength: 1
              pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
            type: array
            maxItems: 100
            minItems: 1
          - type: 'null'
          title: Key
          description: The right option, or a list of options that are all right.
        model:
          anyOf:
          - type: string
            enum:
            - 1pl
            - 2pl
            - 3pl
            - pcm
            - gpcm
            - grm
          - type: 'null'
          title: Model
          description: Needed with more than one threshold. Otherwise it follows from a and c.
        a:
          type: number
          maximum: 1000.0
          minimum: -1000.0
          title: A
          description: The slope, or discrimination.
          default: 1.0
        thresholds:
          anyOf:
          - items:
              type: number
              maximum: 1000000.0
              minimum: -1000000.0
            type: array
            maxItems: 20
            minItems: 1
          - type: 'null'
          title: Thresholds
          description: With k thresholds, the item is scored 0 to k.
        b:
          type: number
          maximum: 1000000.0
          minimum: -1000000.0
          title: B
          description: The mean of the thresholds.
        c:
          type: number
          exclusiveMaximum: 1.0
          minimum: 0.0
          title: C
          description: The lower asymptote, or guessing parameter.
          default: 0.0
        max_score:
          anyOf:
          - type: integer
            maximum: 20.0
            minimum: 1.0
          - type: 'null'
          title: Max Score
          description: If it is sent, it must be the number of thresholds.
        se_a:
          anyOf:
          - type: number
            maximum: 1000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Se A
          description: The standard errors tell the check for drift how exact the parameters are.
        se_b:
          anyOf:
          - type: number
            maximum: 1000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Se B
        se_thresholds:
          anyOf:
          - items:
              type: number
              maximum: 1000000000000.0
              minimum: 0.0
            type: array
            maxItems: 20
          - type: 'null'
          title: Se Thresholds
        extra:
          anyOf:
          - patternProperties:
              ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$:
                type: string
                maxLength: 4000
                pattern: ^[^\x00-\x08\x0b-\x1f]*$
            propertyNames:
              maxLength: 128
              minLength: 1
            type: object
            maxProperties: 100
          - type: 'null'
          title: Extra
          description: The bank's own columns, which exports give back. A revision changes only the names
            sent.
      additionalProperties: false
      type: object
      required:
      - id
      title: OperationalItem
      description: An item with known parameters, on the calibration's `scale`. It has `b` or `thresholds`.
    OperationalResponse:
      properties:
        item_id:
          type: string
          maxLength: 128
          title: Item Id
        score:
          anyOf:
          - type: integer
            maximum: 2147483648.0
            minimum: 0.0
          - type: 'null'
          title: Score
      additionalProperties: false
      type: object
      required:
      - item_id
      - score
      title: OperationalResponse
    OptionStatistics:
      properties:
        option:
          type: string
          title: Option
        is_key:
          type: boolean
          title: Is Key
          description: Whether most who chose it were given the item's highest score.
        responses:
          type: integer
          title: Responses
        share:
          type: number
          title: Share
          description: Of the responses that came with an option.
        point_biserial:
          anyOf:
          - type: number
          - type: 'null'
          title: Point Biserial
          description: Of choosing it, against the item's `criterion`.
        mean_ability:
          type: number
          title: Mean Ability
        share_by_ability:
          items:
            anyOf:
            - type: number
            - type: 'null'
          type: array
          title: Share By Ability
          description: In each fifth of the population, weakest first. Null where the fifth has no response.
      type: object
      required:
      - option
      - is_key
      - responses
      - share
      - point_biserial
      - mean_ability
      - share_by_ability
      title: OptionStatistics
    Outline:
      properties:
        layout:
          anyOf:
          - type: string
          - type: 'null'
          title: Layout
          description: The one found, or the one asked for.
        layouts:
          items:
            type: string
          type: array
          title: Layouts
          description: Those that can be asked for.
        columns:
          items:
            $ref: '#/components/schemas/OutlinedColumn'
          type: array
          title: Columns
          description: The first 100. Empty where the layout has no headings, or no table is found.
      type: object
      required:
      - layout
      - layouts
      - columns
      title: Outline
    OutlinedColumn:
      properties:
        heading:
          type: string
          title: Heading
          description: 'As the options `columns` and `ignore` take it: `#3` where the third has none of
            its own.'
        field:
          anyOf:
          - type: string
          - type: 'null'
          title: Field
          description: What it is read as. Null for an item's column of responses, and for one that is
            not read.
        cells:
          items:
            type: string
          type: array
          title: Cells
          description: The start of its first few.
      type: object
      required:
      - heading
      - field
      - cells
      title: OutlinedColumn
    PastCorrection:
      properties:
        id:
          type: integer
          title: Id
          description: "For `DELETE \u2026/corrections/{id}`."
        at:
          type: string
          format: date-time
          title: At
        kind:
          type: string
          title: Kind
        detail:
          additionalProperties: true
          type: object
          title: Detail
          description: What it was about, such as the item. It names no examinee.
        responses:
          type: integer
          title: Responses
          description: How many responses it changed.
        key_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Key Id
          description: The key that asked for it.
        note:
          anyOf:
          - type: string
          - type: 'null'
          title: Note
        undone:
          type: boolean
          title: Undone
      type: object
      required:
      - id
      - at
      - kind
      - detail
      - responses
      - key_id
      - note
      - undone
      title: PastCorrection
    PastEstimate:
      properties:
        a:
          anyOf:
          - type: number
          - type: 'null'
          title: A
        b:
          anyOf:
          - type: number
          - type: 'null'
          title: B
          description: The mean of the thresholds.
        c:
          anyOf:
          - type: number
          - type: 'null'
          title: C
        se_a:
          anyOf:
          - type: number
          - type: 'null'
          title: Se A
        se_b:
          anyOf:
          - type: number
          - type: 'null'
          title: Se B
        se_c:
          anyOf:
          - type: number
          - type: 'null'
          title: Se C
        thresholds:
          anyOf:
          - items:
              type: number
            type: array
          - type: 'null'
          title: Thresholds
          description: One for each step up in score. A 0/1 item's only one is b.
        se_thresholds:
          anyOf:
          - items:
              type: number
            type: array
          - type: 'null'
          title: Se Thresholds
        at:
          type: string
          format: date-time
          title: At
        responses:
          type: integer
          title: Responses
          description: How many it rests on.
        at_bound:
          type: boolean
          title: At Bound
          description: Whether a parameter ended at a limit of its range.
      type: object
      required:
      - at
      - responses
      - at_bound
      title: PastEstimate
    Person:
      properties:
        note:
          anyOf:
          - type: string
            maxLength: 2000
            pattern: ^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]*$
          - type: 'null'
          title: Note
          description: Why, for the history. It outlives an erasure, so name no examinee in it.
        person_id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Person Id
          description: As sent with the person's arrivals.
      additionalProperties: false
      type: object
      required:
      - person_id
      title: Person
      examples:
      - person_id: p1
    PopulationSettings:
      properties:
        mean:
          type: number
          maximum: 10.0
          minimum: -10.0
          title: Mean
          default: 0.0
        sd:
          type: number
          maximum: 10.0
          minimum: 0.1
          title: Sd
          default: 1.0
        kind:
          type: string
          enum:
          - normal
          - fixed
          - empirical
          title: Kind
          description: '`empirical` learns its shape too, and `normal` only its mean and SD.'
          default: empirical
        by_group:
          type: boolean
          title: By Group
          description: Give each `group` of examinees its own mean and SD.
          default: true
      additionalProperties: false
      type: object
      title: PopulationSettings
      description: The examinees' ability distribution. Unless it is fixed, `mean` and `sd` only start
        it.
    PretestItem-Input:
      properties:
        id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Id
        label:
          anyOf:
          - type: string
            maxLength: 256
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - type: 'null'
          title: Label
          description: Free text for people; the engine ignores it.
        content:
          anyOf:
          - type: string
            maxLength: 256
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - type: 'null'
          title: Content
          description: The content area, for `content_limits`.
        enemies:
          items:
            type: string
            maxLength: 128
            minLength: 1
            pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          type: array
          maxItems: 5000
          title: Enemies
          description: Items that no examinee may meet together with this one. Naming either side is enough.
          default: []
        key:
          anyOf:
          - type: string
            maxLength: 256
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - type: integer
          - items:
              anyOf:
              - type: string
                maxLength: 256
                minLength: 1
                pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
              - type: integer
            type: array
            maxItems: 100
            minItems: 1
          - type: 'null'
          title: Key
          description: The right option, or a list of options that are all right.
        b_guess:
          anyOf:
          - type: number
            maximum: 10.0
            minimum: -10.0
          - type: 'null'
          title: B Guess
          description: The author's guess of the difficulty, which centres the item's prior.
        max_score:
          type: integer
          maximum: 20.0
          minimum: 1.0
          title: Max Score
          description: The item is scored 0 to this.
          default: 1
        model:
          anyOf:
          - type: string
            enum:
            - 1pl
            - 2pl
            - 3pl
            - pcm
            - gpcm
            - grm
          - type: 'null'
          title: Model
          description: 'Left out: the calibration''s `model` for a 0/1 item, and otherwise its `polytomous_model`.'
        set:
          anyOf:
          - type: string
            maxLength: 256
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - type: 'null'
          title: Set
          description: Items with the same `set` are given whole, one after another, in the order added.
        groups:
          items:
            type: string
            maxLength: 256
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          type: array
          maxItems: 5000
          title: Groups
          description: 'Only examinees whose `group` is one of these get the item. Empty: anyone.'
          default: []
        requires:
          items:
            type: string
            maxLength: 128
            minLength: 1
            pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          type: array
          maxItems: 5000
          title: Requires
          description: 'Only examinees who met one of these operational items get the item. Empty: anyone.'
          default: []
      additionalProperties: false
      type: object
      required:
      - id
      title: PretestItem
      description: An item to calibrate.
    PretestItem-Output:
      properties:
        id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Id
        label:
          anyOf:
          - type: string
            maxLength: 256
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - type: 'null'
          title: Label
          description: Free text for people; the engine ignores it.
        content:
          anyOf:
          - type: string
            maxLength: 256
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - type: 'null'
          title: Content
          description: The content area, for `content_limits`.
        enemies:
          items:
            type: string
            maxLength: 128
            minLength: 1
            pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          type: array
          maxItems: 5000
          title: Enemies
          description: Items that no examinee may meet together with this one. Naming either side is enough.
          default: []
        key:
          anyOf:
          - type: string
            maxLength: 256
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - items:
              type: string
              maxLength: 256
              minLength: 1
              pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
            type: array
            maxItems: 100
            minItems: 1
          - type: 'null'
          title: Key
          description: The right option, or a list of options that are all right.
        b_guess:
          anyOf:
          - type: number
            maximum: 10.0
            minimum: -10.0
          - type: 'null'
          title: B Guess
          description: The author's guess of the difficulty, which centres the item's prior.
        max_score:
          type: integer
          maximum: 20.0
          minimum: 1.0
          title: Max Score
          description: The item is scored 0 to this.
          default: 1
        model:
          anyOf:
          - type: string
            enum:
            - 1pl
            - 2pl
            - 3pl
            - pcm
            - gpcm
            - grm
          - type: 'null'
          title: Model
          description: 'Left out: the calibration''s `model` for a 0/1 item, and otherwise its `polytomous_model`.'
        set:
          anyOf:
          - type: string
            maxLength: 256
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - type: 'null'
          title: Set
          description: Items with the same `set` are given whole, one after another, in the order added.
        groups:
          items:
            type: string
            maxLength: 256
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          type: array
          maxItems: 5000
          title: Groups
          description: 'Only examinees whose `group` is one of these get the item. Empty: anyone.'
          default: []
        requires:
          items:
            type: string
            maxLength: 128
            minLength: 1
            pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          type: array
          maxItems: 5000
          title: Requires
          description: 'Only examinees who met one of these operational items get the item. Empty: anyone.'
          default: []
      additionalProperties: false
      type: object
      required:
      - id
      title: PretestItem
      description: An item to calibrate.
    PriorFree:
      properties:
        a:
          type: number
          title: A
        b:
          type: number
          title: B
        c:
          type: number
          title: C
        se_a:
          anyOf:
          - type: number
          - type: 'null'
          title: Se A
        se_b:
          type: number
          title: Se B
        se_c:
          anyOf:
          - type: number
          - type: 'null'
          title: Se C
        thresholds:
          items:
            type: number
          type: array
          title: Thresholds
        se_thresholds:
          items:
            type: number
          type: array
          title: Se Thresholds
      type: object
      required:
      - a
      - b
      - c
      - se_a
      - se_b
      - se_c
      - thresholds
      - se_thresholds
      title: PriorFree
      description: The marginal maximum-likelihood estimate, which no other item has a part in.
    Problem:
      properties:
        type:
          type: string
          title: Type
          default: about:blank
        title:
          type: string
          title: Title
        status:
          type: integer
          title: Status
        code:
          type: string
          title: Code
          description: Stable, for programs.
        detail:
          type: string
          title: Detail
          description: The cause, for people.
      type: object
      required:
      - title
      - status
      - code
      - detail
      title: Problem
      description: An error, as in RFC 9457.
    Progress:
      properties:
        flagged:
          type: integer
          title: Flagged
          description: Flagged items that are neither approved nor withdrawn, or have moved since approval.
        to_review:
          type: integer
          title: To Review
          description: Retired items, which are yet to be approved or withdrawn.
        drifting:
          type: integer
          title: Drifting
          description: Operational items flagged for drift.
        responses:
          type: integer
          title: Responses
          description: Those that count, on items that are not withdrawn.
        responses_needed:
          type: integer
          title: Responses Needed
          description: What active and paused items still lack of their targets.
        starved:
          items:
            type: string
          type: array
          title: Starved
          description: The active items that none of the last 200 arrivals could have been given.
        examinees_needed:
          type: integer
          title: Examinees Needed
          description: Arrivals, eligible or not, to fill the other active items. With `target_se`, fewer
            may do.
        seconds_left:
          anyOf:
          - type: number
          - type: 'null'
          title: Seconds Left
          description: At the pace of `traffic.per_hour`. Null without traffic or work, or with a starved
            item.
        traffic:
          anyOf:
          - $ref: '#/components/schemas/Traffic'
          - type: 'null'
          description: Null before the first arrival.
      type: object
      required:
      - flagged
      - to_review
      - drifting
      - responses
      - responses_needed
      - starved
      - examinees_needed
      - seconds_left
      - traffic
      title: Progress
    RapidGuesses:
      properties:
        note:
          anyOf:
          - type: string
            maxLength: 2000
            pattern: ^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]*$
          - type: 'null'
          title: Note
          description: Why, for the history. It outlives an erasure, so name no examinee in it.
        min_response_seconds:
          type: number
          maximum: 10000000.0
          minimum: 0.0
          title: Min Response Seconds
          description: A response sent with fewer `seconds` stops counting.
      additionalProperties: false
      type: object
      required:
      - min_response_seconds
      title: RapidGuesses
      examples:
      - min_response_seconds: 3
    ReadResponse:
      properties:
        examinee_id:
          type: string
          title: Examinee Id
        item_id:
          type: string
          title: Item Id
        score:
          type: integer
          title: Score
        response:
          anyOf:
          - type: string
          - type: 'null'
          title: Response
          description: The option chosen.
        group:
          anyOf:
          - type: string
          - type: 'null'
          title: Group
      type: object
      required:
      - examinee_id
      - item_id
      - score
      - response
      - group
      title: ReadResponse
    Reason:
      properties:
        criterion:
          type: string
          title: Criterion
          description: Its name in `criteria`.
        evidence:
          type: string
          title: Evidence
          description: In plain words.
      type: object
      required:
      - criterion
      - evidence
      title: Reason
    Recalibration:
      properties:
        note:
          anyOf:
          - type: string
            maxLength: 2000
            pattern: ^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]*$
          - type: 'null'
          title: Note
          description: Why, for the history. It outlives an erasure, so name no examinee in it.
        items:
          items:
            type: string
            maxLength: 128
            minLength: 1
            pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          type: array
          maxItems: 1000
          minItems: 1
          title: Items
          description: The ids of operational items.
      additionalProperties: false
      type: object
      required:
      - items
      title: Recalibration
      examples:
      - items:
        - op2
    Rescore:
      properties:
        note:
          anyOf:
          - type: string
            maxLength: 2000
            pattern: ^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]*$
          - type: 'null'
          title: Note
          description: Why, for the history. It outlives an erasure, so name no examinee in it.
        item:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Item
          description: A pretest item, or one in the bank.
        role:
          anyOf:
          - type: string
            enum:
            - pretest
            - operational
          - type: 'null'
          title: Role
          description: 'Which scores to correct of an approved item, which has both. Default: `pretest`.'
        key:
          anyOf:
          - type: string
            maxLength: 256
            minLength: 1
            pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          - type: integer
          - items:
              anyOf:
              - type: string
                maxLength: 256
                minLength: 1
                pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
              - type: integer
            type: array
            maxItems: 100
            minItems: 1
          - type: 'null'
          title: Key
          description: Score the stored options by this key, and later ones too, whatever score comes
            with them.
        reverse:
          type: boolean
          title: Reverse
          description: 'Reverse the scores: each becomes the item''s highest score minus the score that
            was sent.'
          default: false
        drop:
          type: boolean
          title: Drop
          description: Stop counting the scores so far.
          default: false
        before:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Before
          description: 'With `reverse` or `drop`: only what came before this time, when the key was mended.'
        scores:
          anyOf:
          - patternProperties:
              ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$:
                type: integer
                maximum: 2147483648.0
                minimum: 0.0
            propertyNames:
              maxLength: 128
              minLength: 1
            type: object
            maxProperties: 100000
            minProperties: 1
          - type: 'null'
          title: Scores
          description: The right scores, by examinee id.
      additionalProperties: false
      type: object
      required:
      - item
      title: Rescore
      examples:
      - item: new1
        reverse: true
      - item: new1
        key: C
    ResponsesLoaded:
      properties:
        examinees:
          type: integer
          title: Examinees
          description: How many were new.
        responses:
          type: integer
          title: Responses
          description: The new pretest responses, the scores of pending answers among them.
        counted:
          type: integer
          title: Counted
          description: How many of those count. A voided examinee's don't, for one.
        counted_by_item:
          additionalProperties:
            type: integer
          type: object
          title: Counted By Item
          description: '`counted`, for each item.'
        unchanged:
          type: integer
          title: Unchanged
          description: Responses that were stored already, operational ones too.
        left_out:
          type: integer
          title: Left Out
          description: Responses that were not stored, since nothing shows their examinee's ability.
        warnings:
          items:
            type: string
          type: array
          title: Warnings
      type: object
      required:
      - examinees
      - responses
      - counted
      - unchanged
      - left_out
      - warnings
      title: ResponsesLoaded
    SeenItem:
      properties:
        id:
          type: string
          maxLength: 128
          minLength: 1
          pattern: ^[^/\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
          title: Id
        status:
          type: string
          enum:
          - active
          - paused
          - retired
          - withdrawn
          - approved
          title: Status
        flags:
          anyOf:
          - items:
              type: string
              maxLength: 256
              minLength: 1
              pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
            type: array
            maxItems: 50
          - type: 'null'
          title: Flags
        verdict:
          anyOf:
          - type: string
            enum:
            - pass
            - fail
            - undecided
          - type: 'null'
          title: Verdict
      additionalProperties: false
      type: object
      required:
      - id
      - status
      title: SeenItem
      description: An item as it stood when a user chose it. What is left out isn't compared.
    SentBack:
      properties:
        dry_run:
          type: boolean
          title: Dry Run
          description: True where nothing was changed, and the reply says what would be.
        items:
          items:
            type: string
          type: array
          title: Items
          description: Those that were not back in the field already.
      type: object
      required:
      - dry_run
      - items
      title: SentBack
    SettingsChange:
      properties:
        scale:
          type: number
          maximum: 10.0
          minimum: 0.1
          title: Scale
          description: 'The constant D, for parameters coming in and going out: usually 1 or 1.702.'
        model:
          anyOf:
          - type: string
            enum:
            - 1pl
            - 2pl
            - 3pl
          - type: 'null'
          title: Model
          description: For pretest items scored 0 or 1. Left out, it is the bank's.
        polytomous_model:
          anyOf:
          - type: string
            enum:
            - pcm
            - gpcm
            - grm
          - type: 'null'
          title: Polytomous Model
          description: For pretest items with more scores. Left out, it is the bank's.
        common_slope:
          anyOf:
          - type: number
            maximum: 100.0
            minimum: 0.01
          - type: 'null'
          title: Common Slope
          description: The a of `1pl` and `pcm` items. Left out, it is the one that the bank's items share,
            or 1.
        population:
          $ref: '#/components/schemas/PopulationSettings'
        ability_prior:
          $ref: '#/components/schemas/Normal'
          description: The prior inside the EAP and MAP estimates that the platform sends.
        ability_se:
          anyOf:
          - type: number
            maximum: 10.0
            exclusiveMinimum: 0.0
          - type: 'null'
          title: Ability Se
          description: The standard error of ability estimates that come without one.
        fixed_c:
          anyOf:
          - type: number
            exclusiveMaximum: 1.0
            minimum: 0.0
          - type: 'null'
          title: Fixed C
          description: Under the 3PL, hold c at this value instead of estimating it with a prior.
        flat_prior:
          type: boolean
          title: Flat Prior
          description: Under `bayes`, allow for flat and reversed items. Otherwise every slope is positive.
        trust_common_slope:
          type: boolean
          title: Trust Common Slope
          description: Let `min-variance` aim `1pl` and `pcm` items as if their slopes were truly all
            alike.
        target_se:
          anyOf:
          - type: number
            maximum: 10.0
            exclusiveMinimum: 0.0
          - type: 'null'
          title: Target Se
          description: Retire an item before N once the standard errors of a and every threshold are this
            small.
        min_responses:
          type: integer
          maximum: 1000000.0
          minimum: 30.0
          title: Min Responses
          description: The fewest responses at which `target_se` may retire an item.
        dif_reference:
          patternProperties:
            ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$:
              anyOf:
              - type: string
                maxLength: 256
                minLength: 1
                pattern: ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$
              - type: integer
              - type: boolean
          propertyNames:
            maxLength: 64
            minLength: 1
          type: object
          maxProperties: 11
          title: Dif Reference
          description: 'Each factor''s reference level for DIF, as `{"group": "en"}`. Left out, the largest.'
        criteria:
          anyOf:
          - $ref: '#/components/schemas/Criteria'
          - type: 'null'
          description: What the programme accepts. Left out, no item gets a verdict or stops early.
        selector:
          type: string
          enum:
          - random
          - mfi
          - d-optimal
          - bayesian-d-optimal
          - min-variance
          title: Selector
          description: The rule that chooses an examinee's pretest items.
        estimator:
          type: string
          enum:
          - jml-itpar
          - oem
          - mml
          - bayes
          title: Estimator
          description: The method that estimates the items' parameters.
        target_responses:
          type: integer
          maximum: 1000000.0
          minimum: 1.0
          title: Target Responses
          description: 'N: an item retires when this many responses count.'
        random_examinees:
          type: integer
          maximum: 1000000000.0
          minimum: 0.0
          title: Random Examinees
          description: 'The size of the random phase: 0 by default under `bayes`, otherwise 250.'
        update_every:
          type: integer
          maximum: 1000000.0
          minimum: 1.0
          title: Update Every
          description: An item is re-estimated after this many new responses of its own.
        items_per_examinee:
          type: integer
          maximum: 500.0
          minimum: 1.0
          title: Items Per Examinee
          description: The most pretest items that one examinee gets.
        seed:
          type: integer
          exclusiveMaximum: 3.402823669209385e+38
          minimum: 0.0
          title: Seed
          description: Fixes every random choice. Drawn when left out.
        assignment_seconds:
          type: number
          maximum: 10000000.0
          exclusiveMinimum: 0.0
          title: Assignment Seconds
          description: How long an unanswered assignment holds one of its item's N places.
        max_items_in_field:
          anyOf:
          - type: integer
            maximum: 1000000.0
            minimum: 1.0
          - type: 'null'
          title: Max Items In Field
          description: Give out only this many items at a time; the rest queue in the order they were
            added.
        content_limits:
          patternProperties:
            ^[^\x00-\x1f\x7f-\x9f\u2028\u2029\ufffd]+$:
              type: integer
              maximum: 500.0
              minimum: 0.0
          propertyNames:
            maxLength: 256
            minLength: 1
          type: object
          maxProperties: 1000
          title: Content Limits
          description: The most pretest items that one examinee gets from each content area.
        max_exposure:
          anyOf:
          - type: number
            maximum: 1.0
            exclusiveMinimum: 0.0
          - type: 'null'
          title: Max Exposure
          description: The largest share of examinees, rounded up, that may get any one item.
        min_response_seconds:
          type: number
          maximum: 10000000.0
          minimum: 0.0
          title: Min Response Seconds
          description: 'An answer sent with fewer `seconds` is a rapid guess: it is stored and doesn''t
            count.'
        quality_checks:
          type: boolean
          title: Quality Checks
          description: Flag doubtful pretest items and drifting operational ones.
        pause_miskeyed:
          type: boolean
          title: Pause Miskeyed
          description: Pause an item as soon as it is flagged `miskeyed`.
        closed:
          type: boolean
          title: Closed
          description: 'The window has ended: no more items are given out, and answers still out are taken.'
        note:
          anyOf:
          - type: string
            maxLength: 2000
            pattern: ^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]*$
          - type: 'null'
          title: Note
          description: Why, for the history. It outlives an erasure, so name no examinee in it.
      additionalProperties: false
      type: object
      title: SettingsChange
      description: 'The settings to change. One that holds an object, such as `criteria`, is replaced
        whole.


        A change holds from the next assignment or refit. `target_responses` also holds for active and

        paused items, a shorter `assignment_seconds` for the assignments that are out, and a lower

        `max_items_in_field` sends the newest items back to the queue. New `criteria`, `dif_reference`

        or `quality_checks` have the items checked afresh. `random_examinees` can change only during

        the random phase.


        These are fixed: `scale`, `seed`, `model`, `polytomous_model`, `common_slope`, `fixed_c`,

        `estimator`, `flat_prior`, `population`, `ability_prior` and `ability_se`.

        `min_response_seconds` is changed by the rapid-guesses correction.'
      examples:
      - note: A longer window
        target_responses: 800
      x-fixed:
        ability_prior: the evidence that is stored is read with it
        ability_se: the evidence that is stored is read with it
        common_slope: each item keeps the model it was added with. A new item can name its own `model`
        estimator: all of a calibration's estimates come from one method, so that they compare
        fixed_c: each item keeps the model it was added with. A new item can name its own `model`
        flat_prior: all of a calibration's estimates come from one method, so that they compare
        min_response_seconds: it also holds for past responses. Use the rapid-guesses correction
        model: each item keeps the model it was added with. A new item can name its own `model`
        polytomous_model: each item keeps the model it was added with. A new item can name its own `model`
        population: what has been learned of the examinees starts from it
        scale: every stored parameter is on that scale
        seed: the choices made so far follow from it
    Skipped:
      properties:
        id:
          type: string
          title: Id
        code:
          type: string
          title: Code
          description: '`status_changed`, `flags_changed`, `verdict_changed`, or the code of the item''s
            refusal.'
        detail:
          type: string
          title: Detail
      type: object
      required:
      - id
      - code
      - detail
      title: Skipped
    Statistics:
      properties:
        responses:
          type: integer
          title: Responses
          default: 0
        mean_score:
          anyOf:
          - type: number
          - type: 'null'
          title: Mean Score
        p_value:
          anyOf:
          - type: number
          - type: 'null'
          title: P Value
          description: The mean score as a share of the highest, among those who were given the item.
        point_biserial:
          anyOf:
          - type: number
          - type: 'null'
          title: Point Biserial
          description: The correlation of their scores with the `criterion`.
        criterion:
          anyOf:
          - type: string
            enum:
            - rest_score
            - ability
          - type: 'null'
          title: Criterion
          description: 'The sum of their other scores if they all took the same items, and otherwise the
            ability

            that the operational test shows.'
        item_total:
          anyOf:
          - type: number
          - type: 'null'
          title: Item Total
          description: 'With `rest_score`: the correlation with the sum that includes this item.'
        adjusted_mean_score:
          anyOf:
          - type: number
          - type: 'null'
          title: Adjusted Mean Score
        adjusted_p_value:
          anyOf:
          - type: number
          - type: 'null'
          title: Adjusted P Value
          description: What the whole population would show. Compare items by this, and not by `p_value`.
        adjusted_point_biserial:
          anyOf:
          - type: number
          - type: 'null'
          title: Adjusted Point Biserial
          description: What the whole population would show, always against ability.
        infit:
          anyOf:
          - type: number
          - type: 'null'
          title: Infit
          description: A mean square, which is 1 where the item's model holds.
        outfit:
          anyOf:
          - type: number
          - type: 'null'
          title: Outfit
          description: Like `infit`, but unweighted. Both rest on the `prior_free` curve.
        prior_free:
          anyOf:
          - $ref: '#/components/schemas/PriorFree'
          - type: 'null'
        omitted:
          anyOf:
          - type: integer
          - type: 'null'
          title: Omitted
          description: Answers with a null score. `fit` knows them only from the service's long export.
        omitted_share:
          anyOf:
          - type: number
          - type: 'null'
          title: Omitted Share
          description: Of the responses that count and the omissions together.
        seconds:
          anyOf:
          - $ref: '#/components/schemas/Times'
          - type: 'null'
        options:
          items:
            $ref: '#/components/schemas/OptionStatistics'
          type: array
          title: Options
          description: In the order of their names. Of more than 30, the most chosen.
          default: []
        options_by_ability:
          items:
            type: integer
          type: array
          title: Options By Ability
          description: How many responses came with an option, in each fifth of the population.
          default: []
      type: object
      title: Statistics
      description: Of the responses that count. A figure is null where they don't define it.
    Table:
      properties:
        rows:
          items:
            $ref: '#/components/schemas/TableRow'
          type: array
          title: Rows
        matching:
          type: integer
          title: Matching
          description: How many items pass the filters.
        total:
          type: integer
          title: Total
          description: How many items there are, whatever the filters.
        flags:
          additionalProperties:
            type: integer
          type: object
          title: Flags
          description: How many of all the items carry each flag.
        sets:
          items:
            type: string
          type: array
          title: Sets
          description: The names that the items use, up to 1,000.
        groups:
          items:
            type: string
          type: array
          title: Groups
          description: Like `sets`.
        has_criteria:
          type: boolean
          title: Has Criteria
          description: Without criteria, every verdict is `undecided`.
      type: object
      required:
      - rows
      - matching
      - total
      - flags
      - sets
      - groups
      - has_criteria
      title: Table
    TableRow:
      properties:
        a:
          anyOf:
          - type: number
          - type: 'null'
          title: A
        b:
          anyOf:
          - type: number
          - type: 'null'
          title: B
          description: The mean of the thresholds.
        c:
          anyOf:
          - type: number
          - type: 'null'
          title: C
        se_a:
          anyOf:
          - type: number
          - type: 'null'
          title: Se A
        se_b:
          anyOf:
          - type: number
          - type: 'null'
          title: Se B
        se_c:
          anyOf:
          - type: number
          - type: 'null'
          title: Se C
        thresholds:
          anyOf:
          - items:
              type: number
            type: array
          - type: 'null'
          title: Thresholds
          description: One for each step up in score. A 0/1 item's only one is b.
        se_thresholds:
          anyOf:
          - items:
              type: number
            type: array
          - type: 'null'
          title: Se Thresholds
        verdict:
          type: string
          enum:
          - pass
          - fail
          - undecided
          title: Verdict
          description: Against the calibration's `criteria`. Without criteria, every item is undecided.
          default: undecided
        reasons:
          items:
            $ref: '#/components/schemas/Reason'
          type: array
          title: Reasons
          description: Why it fails or is undecided.
        stopped_early:
          type: boolean
          title: Stopped Early
          description: Retired before N, since it clearly can't pass.
          default: false
        dif:
          items:
            $ref: '#/components/schemas/DifComparison'
          type: array
          title: Dif
          description: From the item's last full check.
        dif_class:
          anyOf:
          - type: string
            enum:
            - A
            - B
            - C
          - type: 'null'
          title: Dif Class
          description: The worst class in `dif`.
        id:
          type: string
          title: Id
        label:
          anyOf:
          - type: string
          - type: 'null'
          title: Label
        content:
          anyOf:
          - type: string
          - type: 'null'
          title: Content
        model:
          type: string
          title: Model
        max_score:
          type: integer
          title: Max Score
        key:
          anyOf:
          - type: string
          - items:
              type: string
            type: array
          - type: 'null'
          title: Key
        responses:
          type: integer
          title: Responses
        flags:
          items:
            type: string
          type: array
          title: Flags
        findings:
          items:
            $ref: '#/components/schemas/Finding'
          type: array
          title: Findings
        status:
          anyOf:
          - type: string
            enum:
            - active
            - paused
            - retired
            - withdrawn
            - approved
          - type: 'null'
          title: Status
          description: Null for an operational item.
        actions:
          items:
            type: string
            enum:
            - pause
            - resume
            - withdraw
            - reopen
            - retire
            - approve
            - unapprove
          type: array
          title: Actions
          default: []
        needs_decision:
          type: boolean
          title: Needs Decision
          default: false
        queued:
          type: boolean
          title: Queued
          default: false
        starved:
          type: boolean
          title: Starved
          default: false
        target_responses:
          anyOf:
          - type: integer
          - type: 'null'
          title: Target Responses
        set:
          anyOf:
          - type: string
          - type: 'null'
          title: Set
        groups:
          items:
            type: string
          type: array
          title: Groups
          default: []
        requires:
          items:
            type: string
          type: array
          title: Requires
          default: []
        suggested_key:
          anyOf:
          - type: string
          - items:
              type: string
            type: array
          - type: 'null'
          title: Suggested Key
        statistics:
          anyOf:
          - $ref: '#/components/schemas/Figures'
          - type: 'null'
        drift:
          anyOf:
          - $ref: '#/components/schemas/DriftStatistics'
          - type: 'null'
      type: object
      required:
      - id
      - label
      - content
      - model
      - max_score
      - key
      - responses
      - flags
      - findings
      title: TableRow
      description: "A pretest item's fields are those of `GET \u2026/items/{item}`, and a bank item's\
        \ the bank's."
    Times:
      properties:
        responses:
          type: integer
          title: Responses
        p10:
          type: number
          title: P10
          description: The 10th percentile, in seconds.
        median:
          type: number
          title: Median
        p90:
          type: number
          title: P90
      type: object
      required:
      - responses
      - p10
      - median
      - p90
      title: Times
      description: Of the responses that count and came with `seconds`.
    Traffic:
      properties:
        start:
          type: string
          format: date-time
          title: Start
        step_seconds:
          type: integer
          title: Step Seconds
        arrivals:
          items:
            type: number
          type: array
          title: Arrivals
          description: Exact up to 500 arrivals in all; past that, interpolated between 500 of them.
        last_arrival:
          type: string
          format: date-time
          title: Last Arrival
        per_hour:
          type: number
          title: Per Hour
          description: The average over the last 7 days, or since the launch. A few trial arrivals don't
            count.
      type: object
      required:
      - start
      - step_seconds
      - arrivals
      - last_arrival
      - per_hour
      title: Traffic
      description: Arrivals since the first, in equal steps of time. The last step is still running.
    Waiting:
      properties:
        flagged:
          type: integer
          title: Flagged
          description: Flagged items that are neither approved nor withdrawn, or have moved since approval.
        to_review:
          type: integer
          title: To Review
          description: Retired items, which are yet to be approved or withdrawn.
        drifting:
          type: integer
          title: Drifting
          description: Operational items flagged for drift.
      type: object
      required:
      - flagged
      - to_review
      - drifting
      title: Waiting
      description: The work that waits for a reviewer.
  securitySchemes:
    key:
      type: http
      scheme: bearer
