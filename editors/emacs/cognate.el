;;; cognate.el --- Twins, copies and drift through Eglot  -*- lexical-binding: t; -*-

;; Version: 0.1.0
;; Package-Requires: ((emacs "30.1"))
;; Keywords: languages, tools
;; SPDX-License-Identifier: Apache-2.0

;;; Commentary:

;; Cognate finds duplicated code within and across languages.  Call
;; `cognate-setup' once, then start Eglot as usual.  Eglot runs one server per
;; buffer, so `cognate-setup-beside' joins Cognate to another server through
;; the rassumfrassum multiplexer.

;;; Code:

(require 'eglot)
(require 'xref)

(defgroup cognate nil
  "Duplicated code within and across languages."
  :group 'eglot)

(defcustom cognate-program "cognate"
  "The name or path of the Cognate program."
  :type 'string
  :risky t)

(defcustom cognate-socket nil
  "The socket of a daemon to share with other editors, or nil for none."
  :type '(choice (const :tag "None" nil) file)
  :risky t)

(defcustom cognate-multiplexer-program "rass"
  "The name or path of the rassumfrassum program."
  :type 'string
  :risky t)

(defconst cognate-modes
  '(c-mode c-ts-mode c++-mode c++-ts-mode csharp-mode csharp-ts-mode
    go-mode go-ts-mode java-mode java-ts-mode js-mode js-ts-mode
    python-mode python-ts-mode rust-mode rust-ts-mode
    typescript-mode typescript-ts-mode tsx-ts-mode
    kotlin-mode kotlin-ts-mode swift-mode swift-ts-mode dart-mode dart-ts-mode
    ruby-mode ruby-ts-mode php-mode php-ts-mode cuda-mode arduino-mode
    vue-mode vue-ts-mode svelte-mode astro-ts-mode)
  "The major modes of the languages that Cognate reads.")

(defun cognate--find (program advice)
  "Return the path of PROGRAM, or signal an error that gives ADVICE."
  (or (executable-find program)
      (user-error "Cannot find %s.  %s" program advice)))

(defun cognate-command (&rest _)
  "Return the command that starts Cognate's language server."
  `(,(cognate--find cognate-program "Build it with `pixi run build' in \
Cognate's repository, then put build/bin on PATH or set `cognate-program'")
    "serve"
    ,@(and cognate-socket (list "--connect" (expand-file-name cognate-socket)))))

;;;###autoload
(defun cognate-setup (&optional modes)
  "Make Cognate Eglot's only server for MODES, by default `cognate-modes'."
  (add-to-list 'eglot-server-programs
               (cons (or modes cognate-modes) #'cognate-command)))

;;;###autoload
(defun cognate-setup-beside (modes server)
  "Make Eglot run both SERVER and Cognate for MODES.
SERVER is a command as a list of strings, such as (\"clangd\")."
  (add-to-list
   'eglot-server-programs
   (cons modes
         (lambda (&rest _)
           `(,(cognate--find cognate-multiplexer-program
                             "Install it with `pip install rassumfrassum'")
             "--" ,@server "--" ,@(cognate-command))))))

(cl-defmethod eglot-handle-request :around
  (_server (_method (eql window/showMessageRequest)) &rest params)
  "Only announce a menu whose PARAMS say that Cognate sent it late.
It would take the keys that were meant for something else."
  (if (not (eq (plist-get params :cognateLate) t))
      (cl-call-next-method)
    (message "%s. They wait among that line's code actions."
             (plist-get params :message))
    nil))

;;;###autoload
(defun cognate-stop ()
  "Stop trying patches against the tests."
  (interactive)
  (eglot--request (cognate--server) :workspace/executeCommand
                  '(:command "cognate.stopTests")))

(defun cognate--server ()
  "Return this buffer's server."
  (or (eglot-current-server) (user-error "Start Eglot first")))

(defun cognate--ask (method)
  "Return the server's answer to METHOD about this buffer.
If that is empty because of a problem, such as bad settings, signal it."
  (let ((items (eglot--request (cognate--server) method
                               (list :textDocument (eglot--TextDocumentIdentifier)))))
    (when (seq-empty-p items)
      (let ((status (eglot--request (cognate--server) :cognate/status nil)))
        (when (equal (plist-get status :state) "error")
          (user-error "Cognate: %s" (plist-get status :message)))))
    items))

(defun cognate--xref (text path range)
  "Return an xref item with TEXT for the line of PATH where RANGE starts."
  (xref-make text (xref-make-file-location
                   path (1+ (plist-get (plist-get range :start) :line)) 0)))

(defun cognate--xrefs (finding)
  "Return an xref item for each other place of FINDING."
  (seq-map
   (lambda (other)
     (let ((location (plist-get other :location)))
       (cognate--xref (format "%s of %s: %s" (plist-get finding :code)
                              (plist-get finding :name) (plist-get other :name))
                      (eglot-uri-to-path (plist-get location :uri))
                      (plist-get location :range))))
   (plist-get finding :others)))

;;;###autoload
(defun cognate-twins ()
  "List the twins and copies of this file's code.
A multiplexer does not pass this request on; use `eglot-code-actions' there."
  (interactive)
  (let ((items (seq-mapcat #'cognate--xrefs (cognate--ask :cognate/findings))))
    (if items
        (xref-show-xrefs (lambda () items) nil)
      (message "Cognate: no twins or copies in this file"))))

(defun cognate--missing (port)
  "Return an xref item for each definition of this file that PORT lacks."
  (seq-map
   (lambda (each)
     (cognate--xref (format "%s has no twin in %s"
                            (plist-get each :name) (plist-get port :language))
                    buffer-file-name (plist-get each :range)))
   (plist-get port :missing)))

;;;###autoload
(defun cognate-coverage ()
  "List what this file's ports lack.
A multiplexer does not pass this request on."
  (interactive)
  (let* ((ports (cognate--ask :cognate/coverage))
         (items (seq-mapcat #'cognate--missing ports))
         (totals (seq-map (lambda (port)
                            (format "%s has %d of %d" (plist-get port :language)
                                    (plist-get port :ported) (plist-get port :total)))
                          ports)))
    (when items (xref-show-xrefs (lambda () items) nil))
    (message "Cognate: %s"
             (if totals (string-join totals ", ") "this file has no port"))))

(provide 'cognate)
;;; cognate.el ends here
