;;; mcplint.el --- mcplint for Eglot  -*- lexical-binding: t -*-

;;; Commentary:

;; Load this from your init file, and run M-x eglot in one of Claude's files.
;; Eglot runs one server for a mode, so mcplint takes the place of any other
;; for JSON, TOML and Markdown.

;;; Code:

(with-eval-after-load 'eglot
  (add-to-list 'eglot-server-programs
               '((js-json-mode json-ts-mode json-mode markdown-mode
                               toml-ts-mode conf-toml-mode)
                 . ("mcplint" "lsp"))))

(provide 'mcplint)
;;; mcplint.el ends here
