;;; emacs.el --- A user's session in Emacs  -*- lexical-binding: t; -*-

(require 'cognate)
(require 'ert)

(defconst cognate-test-root default-directory)

(defun cognate-test-await (holds)
  "Let the servers talk until HOLDS returns non-nil, and return that."
  (with-timeout (60 (ert-fail (list "timed out" holds (cognate-test-messages))))
    (let (result)
      (while (not (setq result (funcall holds)))
        (accept-process-output nil 0.05))
      result)))

(defun cognate-test-messages ()
  "Return the texts of this buffer's diagnostics."
  (mapcar #'flymake-diagnostic-text (flymake-diagnostics)))

(defun cognate-test-await-message (part)
  "Wait for a diagnostic whose text has this PART."
  (cognate-test-await
   (lambda ()
     ;; Batch mode has no idle time, which is when both of these would run.
     (eglot--signal-textDocument/didChange)
     (flymake-start)
     (seq-some (lambda (text) (string-search part text))
               (cognate-test-messages)))))

(defun cognate-test-run-action (title)
  "Run the code action of that TITLE at point."
  (let ((action (seq-find (lambda (each) (equal (plist-get each :title) title))
                          (eglot-code-actions (point)))))
    (should action)
    (eglot-execute (eglot-current-server) action)))

(defun cognate-test-session (more)
  "Open a file, see a twin, edit, act on the drift, comment; then call MORE."
  (let* ((default-directory cognate-test-root)
         (eglot-confirm-server-edits nil)
         (eglot-sync-connect t)
         (source (find-file "cpp/ranges.cpp"))
         (server (apply #'eglot--connect (eglot--guess-contact))))
    (unwind-protect
        (progn
          (cognate-test-await-message
           "Twin of go/ranges.go:3 and python/ranges.py:1")
          (search-forward "findInsertSlot")
          (cognate-test-run-action "Go to python/ranges.py:1")
          (cognate-test-await (lambda () (get-buffer-window "ranges.py")))

          (switch-to-buffer source)
          (search-forward "] <")
          (insert "=")
          (cognate-test-await-message
           "Changed here, but not in go/ranges.go:8 or python/ranges.py:6")
          (cognate-test-await
           (lambda ()
             (seq-some (lambda (each)
                         (string-suffix-p "Left behind by the change in cpp/ranges.cpp:9"
                                          (flymake-diagnostic-text each)))
                       (cdr (assoc (expand-file-name "go/ranges.go" cognate-test-root)
                                   flymake-list-only-diagnostics)))))
          (cognate-test-run-action "Preview this change in 2 twins")
          (cognate-test-await
           (lambda ()
             (seq-some (lambda (buffer)
                         (with-current-buffer buffer
                           (and (string-suffix-p ".diff" (buffer-name))
                                (string-search "sortedKeys[middle] <= key {" (buffer-string)))))
                       (buffer-list))))
          (with-current-buffer source
            (cognate-test-run-action "Apply this change to all 2 twins"))
          (cognate-test-await
           (lambda ()
             (with-current-buffer "ranges.go"
               (string-search "sortedKeys[middle] <= key {" (buffer-string)))))
          (cognate-test-await
           (lambda ()
             (with-current-buffer "ranges.py"
               (string-search "sorted_keys[middle] <= key:" (buffer-string)))))
          (with-current-buffer source
            (cognate-test-run-action "Write a comment for findInsertSlot")
            (cognate-test-await
             (lambda () (string-search " * @param key " (buffer-string))))
            (funcall more)))
      (eglot-shutdown server nil 30)
      (dolist (buffer (seq-filter #'buffer-file-name (buffer-list)))
        (with-current-buffer buffer (set-buffer-modified-p nil))
        (kill-buffer buffer)))))

(defun cognate-test-fix ()
  "Misspell a name, and find the tested patch waiting, without any menu."
  (set-buffer "ranges.cpp")
  (search-forward "return longe")
  (delete-char -1)
  (eglot--signal-textDocument/didChange)
  (jsonrpc-notify
   (eglot-current-server) :workspace/didChangeConfiguration
   '(:settings (:cognate (:fix (:testCommand "grep -q 'return longest;' cpp/*")))))
  (let* ((menus 0)
         (completing-read-function
          (lambda (_prompt choices &rest _) (cl-incf menus) (car choices))))
    (cognate-test-run-action "Find a fix for this line that passes the tests")
    (cognate-test-await
     (lambda ()
       (with-current-buffer (messages-buffer)
         (string-search "They wait" (buffer-string)))))
    (should (= menus 0)))
  (cognate-test-run-action "Change to `return longest;` (passes the tests)")
  (should (string-search "return longest;" (buffer-string))))

(ert-deftest cognate-alone ()
  (let ((eglot-server-programs nil))
    (cognate-setup)
    (cognate-test-session
     (lambda ()
       (cognate-twins)
       (with-current-buffer "*xref*"
         (should (string-search "twin of findInsertSlot: FindInsertSlot"
                                (buffer-string))))
       (with-current-buffer "ranges.cpp"
         (should (string-search "Go has 2 of 2" (cognate-coverage))))
       (cognate-test-fix)))))

(ert-deftest cognate-beside-clangd ()
  (let ((eglot-server-programs nil))
    (cognate-setup-beside '(c++-mode) '("clangd" "--log=error"))
    (cognate-test-session
     (lambda ()
       (goto-char (point-max))
       (insert "int broken = nowhere;\n")
       (cognate-test-await-message "undeclared identifier 'nowhere'")
       (search-backward "t;\n}")
       (delete-char -1)
       (cognate-test-await-message "did you mean 'longest'?")
       (cognate-test-await
        (lambda ()
          ;; The multiplexer waits only so long for the first patches.
          (seq-some (lambda (action)
                      (string-prefix-p "Change to `return longest;`" (plist-get action :title)))
                    (eglot-code-actions (point)))))))))

(ert-deftest cognate-says-how-to-install ()
  (let ((cognate-program "no-such-cognate"))
    (should (string-search "pixi run build"
                           (cadr (should-error (cognate-command)))))))

;;; emacs.el ends here
