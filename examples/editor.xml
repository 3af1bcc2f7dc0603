<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<!-- A FeatureIDE model with a false-optional feature. Try: tsat lint examples/editor.xml -->
<featureModel>
	<struct>
		<and abstract="true" mandatory="true" name="Editor">
			<alt mandatory="true" name="Interface">
				<feature name="Terminal"/>
				<feature name="Window"/>
			</alt>
			<feature name="Undo"/>
			<or name="Languages">
				<feature name="Spelling"/>
				<feature name="Code Folding"/>
			</or>
		</and>
	</struct>
	<constraints>
		<rule>
			<description>Every interface offers undo</description>
			<imp>
				<disj>
					<var>Terminal</var>
					<var>Window</var>
				</disj>
				<var>Undo</var>
			</imp>
		</rule>
		<rule>
			<not>
				<conj>
					<var>Terminal</var>
					<var>Code Folding</var>
				</conj>
			</not>
		</rule>
	</constraints>
</featureModel>
