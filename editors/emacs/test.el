;;; End to end in a real Emacs, with mcplint on PATH  -*- lexical-binding: t -*-
;;; emacs --batch -l editors/emacs/test.el -f ert-run-tests-batch-and-exit

(load (expand-file-name "mcplint.el" (file-name-directory load-file-name)))
(require 'eglot)
(require 'ert)

(defun mcplint-await (condition)
  "Wait until CONDITION gives something, and return that."
  (with-timeout (120 (ert-fail (buffer-string)))
    (let (result)
      (while (not (setq result (funcall condition)))
        (accept-process-output nil 0.05))
      result)))

(ert-deftest mcplint-diagnoses-fixes-and-completes ()
  (let* ((project (make-temp-file "mcplint" t))
         (settings (expand-file-name ".claude/settings.json" project))
         (eglot-sync-connect t)
         (eglot-connect-timeout 120)
         (jsonrpc-default-request-timeout 120))
    (make-directory (file-name-directory settings))
    (call-process "git" nil nil nil "init" "-q" project)
    (write-region "{\"cleanupPeriodDays\": \"30\"}\n" nil settings)
    (unwind-protect
        (with-current-buffer (find-file-noselect settings)
          (call-interactively #'eglot)
          (let ((found (car (mcplint-await (lambda () (flymake-start) (flymake-diagnostics))))))
            (should (string-match-p "must be a number" (flymake-diagnostic-text found)))
            (eglot-execute (eglot-current-server)
                           (car (eglot-code-actions (flymake-diagnostic-beg found) (flymake-diagnostic-end found)))))
          (should (equal (buffer-string) "{\"cleanupPeriodDays\": 30}\n"))
          (goto-char 2)
          (insert "\"defaultSh")
          (completion-at-point)
          (should (string-prefix-p "{\"defaultShell\": \"\"" (buffer-string)))
          (eglot-shutdown (eglot-current-server) nil 120))
      (delete-directory project t))))
