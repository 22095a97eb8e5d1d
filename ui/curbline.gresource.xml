<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/curbline/Curbline">
    <file>style.css</file>
    <file preprocess="xml-stripblanks">agent-choice.ui</file>
    <file preprocess="xml-stripblanks">agent-senses.ui</file>
    <file preprocess="xml-stripblanks">agent-side.ui</file>
    <file preprocess="xml-stripblanks">agent-tools.ui</file>
    <file preprocess="xml-stripblanks">agent-transport.ui</file>
    <file preprocess="xml-stripblanks">compare-tab.ui</file>
    <file preprocess="xml-stripblanks">export-dialog.ui</file>
    <file preprocess="xml-stripblanks">fault-card.ui</file>
    <file preprocess="xml-stripblanks">faults-panel.ui</file>
    <file preprocess="xml-stripblanks">gallery.ui</file>
    <file preprocess="xml-stripblanks">highway-companion.ui</file>
    <file preprocess="xml-stripblanks">highway-curves.ui</file>
    <file preprocess="xml-stripblanks">highway-field.ui</file>
    <file preprocess="xml-stripblanks">highway-fit.ui</file>
    <file preprocess="xml-stripblanks">highway-limits.ui</file>
    <file preprocess="xml-stripblanks">highway-pane.ui</file>
    <file preprocess="xml-stripblanks">highway-points.ui</file>
    <file preprocess="xml-stripblanks">highway-stage.ui</file>
    <file preprocess="xml-stripblanks">highway-status.ui</file>
    <file preprocess="xml-stripblanks">highway-table.ui</file>
    <file preprocess="xml-stripblanks">highway-view.ui</file>
    <file preprocess="xml-stripblanks">highway-work.ui</file>
    <file preprocess="xml-stripblanks">inspector.ui</file>
    <file preprocess="xml-stripblanks">instances-panel.ui</file>
    <file preprocess="xml-stripblanks">layer-row.ui</file>
    <file preprocess="xml-stripblanks">layers-panel.ui</file>
    <file preprocess="xml-stripblanks">lens-tabs.ui</file>
    <file preprocess="xml-stripblanks">note-editor.ui</file>
    <file preprocess="xml-stripblanks">opening-page.ui</file>
    <file preprocess="xml-stripblanks">overview.ui</file>
    <file preprocess="xml-stripblanks">patch-list.ui</file>
    <file preprocess="xml-stripblanks">patches-tab.ui</file>
    <file preprocess="xml-stripblanks">pixels-panel.ui</file>
    <file preprocess="xml-stripblanks">preferences.ui</file>
    <file preprocess="xml-stripblanks">probe-bar.ui</file>
    <file preprocess="xml-stripblanks">problems-panel.ui</file>
    <file preprocess="xml-stripblanks">review-bar.ui</file>
    <file preprocess="xml-stripblanks">scores-panel.ui</file>
    <file preprocess="xml-stripblanks">settings-bar.ui</file>
    <file preprocess="xml-stripblanks">shift-editor.ui</file>
    <file preprocess="xml-stripblanks">stage.ui</file>
    <file preprocess="xml-stripblanks">start-page.ui</file>
    <file preprocess="xml-stripblanks">status-bar.ui</file>
    <file preprocess="xml-stripblanks">stitch-dialog.ui</file>
    <file preprocess="xml-stripblanks">tile-dialog.ui</file>
    <file preprocess="xml-stripblanks">toolbar.ui</file>
    <file preprocess="xml-stripblanks">training-window.ui</file>
    <file preprocess="xml-stripblanks">vertices-panel.ui</file>
    <file preprocess="xml-stripblanks">window.ui</file>
    <file preprocess="xml-stripblanks">workings-panel.ui</file>
    <file preprocess="xml-stripblanks">workspace.ui</file>
  </gresource>
  <gresource prefix="/org/curbline/Curbline/icons">
    <file>scalable/actions/highway-symbolic.svg</file>
    <file>scalable/actions/review-flagged-symbolic.svg</file>
    <file>scalable/actions/review-started-symbolic.svg</file>
    <file>scalable/actions/tool-accept-symbolic.svg</file>
    <file>scalable/actions/tool-draw-symbolic.svg</file>
    <file>scalable/actions/tool-exclude-symbolic.svg</file>
    <file>scalable/actions/tool-improve-symbolic.svg</file>
    <file>scalable/actions/tool-include-symbolic.svg</file>
    <file>scalable/actions/tool-magnetic-symbolic.svg</file>
    <file>scalable/actions/tool-note-symbolic.svg</file>
    <file>scalable/actions/tool-redraw-symbolic.svg</file>
    <file>scalable/actions/tool-select-symbolic.svg</file>
    <file>scalable/actions/tool-trace-symbolic.svg</file>
    <file>scalable/apps/org.curbline.Curbline.svg</file>
    <file>symbolic/apps/org.curbline.Curbline-symbolic.svg</file>
  </gresource>
</gresources>
